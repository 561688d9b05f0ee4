<script setup lang="ts">
import { Plus, SearchX, TriangleAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, nextTick, useTemplateRef } from 'vue'
import { t } from '../../language'
import { useAction } from '../shell/actions'
import { useWorkspace } from '../shell/workspace'
import { bytesToText } from '../ui/bytes'
import EmptyState from '../ui/EmptyState.vue'
import { useReadOnly } from '../ui/read-only'
import { useKeyDialogs } from './key-dialogs'
import { useKeyTree } from './key-tree'
import KeyCountBar from './KeyCountBar.vue'
import KeyDialogs from './KeyDialogs.vue'
import KeyToolbar from './KeyToolbar.vue'
import KeyTree from './KeyTree.vue'
import LayoutBar from './LayoutBar.vue'
import { useKeyPaletteActions } from './palette-actions'
import ServerUpdates from './ServerUpdates.vue'

const workspace = useWorkspace()
const tree = useKeyTree()
const dialogs = useKeyDialogs()
const readOnly = useReadOnly()
const view = useTemplateRef('view')

const isEmpty = computed(() => tree.summary?.keys === 0 && tree.summary.state === 'exact')
const looksLikePattern = computed(() => !tree.filter.glob && /[*?]/.test(tree.filter.text))

function create(): void {
  dialogs.show({ name: 'create', prefix: bytesToText(view.value?.selectedFolder() ?? new Uint8Array(0)) })
}

async function goTo(path: Uint8Array): Promise<boolean> {
  return (await view.value?.goTo({ kind: 'key', path })) ?? false
}

// A key that was opened from elsewhere is shown among its neighbours.
workspace.$onAction(({ name, args, after }) => {
  if (name === 'reveal') after(() => nextTick(() => goTo(args[0].key)))
})
useAction({ id: 'new-key', title: t('New key…'), icon: Plus, when: () => !readOnly, run: create })
useKeyPaletteActions()
</script>

<template>
  <KeyToolbar @create="create" @leave-filter="view?.focus()" />
  <LayoutBar />
  <div class="body">
    <KeyTree ref="view" />
    <EmptyState
      v-if="tree.rows.failure && !tree.rows.page"
      :icon="TriangleAlert"
      :title="t('The keys could not be listed')"
      problem
    >
      {{ tree.rows.failure.message }}
    </EmptyState>
    <EmptyState v-else-if="isEmpty && tree.filtered" :icon="SearchX" :title="t('No key matches')">
      {{
        tree.filter.glob ? t('A pattern must match the whole name.') : t('Text is matched exactly as typed.')
      }}
      <template #actions>
        <NButton v-if="looksLikePattern" size="small" @click="tree.filter = { ...tree.filter, glob: true }">
          {{ t('Use as a pattern') }}
        </NButton>
        <NButton size="small" @click="tree.clearFilter">{{ t('Clear filter') }}</NButton>
      </template>
    </EmptyState>
    <EmptyState v-else-if="isEmpty" :title="t('No keys in db{db}', workspace.database)">
      <template v-if="!readOnly" #actions>
        <NButton size="small" @click="create">{{ t('Create a key') }}</NButton>
      </template>
    </EmptyState>
  </div>
  <ServerUpdates v-if="workspace.kind === 'server'" />
  <KeyCountBar />
  <KeyDialogs :go-to="goTo" />
</template>

<style scoped>
.body {
  position: relative;
  display: flex;
  flex: 1;
  min-height: 0;
}

.empty-state {
  position: absolute;
  inset: 0;
}
</style>
