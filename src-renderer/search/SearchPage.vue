<script setup lang="ts">
import { CaseSensitive, SearchX, TextSearch, TriangleAlert } from '@lucide/vue'
import { NButton, NInput, type InputInst } from 'naive-ui'
import { computed, onActivated, onMounted, useTemplateRef } from 'vue'
import { t, tn } from '../../language'
import PickerMenu from '../keys/PickerMenu.vue'
import TypePicker from '../keys/TypePicker.vue'
import { useWorkspace } from '../shell/workspace'
import EmptyState from '../ui/EmptyState.vue'
import IconButton from '../ui/IconButton.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import MatchGrid from './MatchGrid.vue'
import SearchSummary from './SearchSummary.vue'
import { useValueSearch, type SearchForm } from './value-search'

const workspace = useWorkspace()
const { form, state, failure, tally, rows, job, start } = useValueSearch()
const input = useTemplateRef<InputInst>('input')

const total = computed(() => rows.page?.total ?? 0)
const scopes = computed<{ value: SearchForm['databases']; label: string }[]>(() => [
  { value: 'current', label: `db${workspace.database.db}` },
  { value: 'all', label: t('All databases') },
])
const scope = computed(() => scopes.value.find(({ value }) => value === form.databases)!.label)

const focus = (): void => input.value?.select()
onMounted(focus)
onActivated(focus)
</script>

<template>
  <div class="search-page">
    <form class="toolbar" role="search" :aria-label="t('Search inside values')" @submit.prevent="start">
      <NInput
        ref="input"
        v-model:value="form.text"
        size="small"
        class="data text"
        :placeholder="t('Text in values and fields')"
        :input-props="{ 'aria-label': t('Text to find'), spellcheck: false }"
        @keydown.esc="job.cancel"
      >
        <template #prefix><TextSearch :size="14" class="muted" aria-hidden="true" /></template>
      </NInput>
      <IconButton
        :icon="CaseSensitive"
        :label="t('Match case')"
        :aria-pressed="form.matchCase"
        @click="form.matchCase = !form.matchCase"
      />
      <NInput
        v-model:value="form.pattern"
        size="small"
        class="data pattern"
        :placeholder="t('Keys, as in user:*')"
        :input-props="{ 'aria-label': t('Key pattern'), spellcheck: false }"
      />
      <TypePicker v-model="form.type" />
      <PickerMenu v-model="form.databases" :label="t('Search in: {scope}', { scope })" :choices="scopes">{{
        scope
      }}</PickerMenu>
      <NButton v-if="state === 'running'" size="small" class="go" @click="job.cancel">{{
        t('Stop')
      }}</NButton>
      <NButton
        v-show="state !== 'running'"
        size="small"
        class="go"
        type="primary"
        attr-type="submit"
        :disabled="form.text === ''"
      >
        {{ t('Search') }}
      </NButton>
    </form>

    <EmptyState v-if="state === 'idle'" :icon="TextSearch" :title="t('Search inside values')">
      {{
        t(
          'Finds text in strings, list elements, members, hash fields and stream entries. The text is matched as typed, and a byte can be given as \\xfe.',
        )
      }}
    </EmptyState>
    <EmptyState v-else-if="state === 'failed'" :icon="TriangleAlert" :title="t('The search failed')" problem>
      {{ failure?.message }}
    </EmptyState>
    <template v-else>
      <NoticeBar v-if="state === 'full'">
        {{
          tn(
            total,
            'Stopped at {count} match. Give a longer text, a key pattern or a type to see the rest.',
            'Stopped at {count} matches. Give a longer text, a key pattern or a type to see the rest.',
          )
        }}
      </NoticeBar>
      <NoticeBar v-else-if="state === 'cancelled'">{{
        t('Stopped before the end, so there may be more matches.')
      }}</NoticeBar>
      <MatchGrid :rows="rows">
        <template #empty>
          <EmptyState v-if="state === 'running'" :title="t('Searching…')" />
          <EmptyState v-else :icon="SearchX" :title="t('No matches')">
            {{ t('Key names are not searched here: filter those on the Keys page.') }}
          </EmptyState>
        </template>
      </MatchGrid>
      <SearchSummary v-if="tally" :matches="total" :tally="tally" :fraction="job.progress?.fraction" />
    </template>
  </div>
</template>

<style scoped>
.search-page {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.text {
  flex: 3 1 0;
}

.pattern {
  flex: 1 1 60px;
}

.go {
  min-width: 68px;
}
</style>
