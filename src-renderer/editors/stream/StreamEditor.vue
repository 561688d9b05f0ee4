<script setup lang="ts">
import { CalendarSearch, Radio } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { computed, ref, useTemplateRef } from 'vue'
import { t, tn } from '../../../language'
import type { EntryRow, GroupRow } from '../../../src-main/api/editors/stream'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { useAction } from '../../shell/actions'
import { bytesToText } from '../../ui/bytes'
import IconButton from '../../ui/IconButton.vue'
import { useReadOnly } from '../../ui/read-only'
import AddButton from '../shared/AddButton.vue'
import CsvButtons from '../shared/CsvButtons.vue'
import { invalid, useEditor, useEditorRows } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import TrimButton from '../shared/TrimButton.vue'
import AddEntryDialog from './AddEntryDialog.vue'
import { anchorAt } from './entry-id'
import EntryGrid from './EntryGrid.vue'
import GroupDialog from './GroupDialog.vue'
import GroupsView from './GroupsView.vue'
import { momentExamples, momentHelp, parseMoment } from './moment'
import TrimStreamDialog from './TrimStreamDialog.vue'
import ViewTabs from '../../ui/ViewTabs.vue'

const editor = useEditor()
const readOnly = useReadOnly()
const view = ref<'entries' | 'groups'>('entries')
const newestFirst = ref(true)
const following = ref(true)
const addingEntry = ref(false)
const addingGroup = ref(false)
const grid = useTemplateRef('grid')
const message = useMessage()

const entries = useEditorRows<EntryRow>({
  fetch(range, first) {
    const anchor = following.value ? null : anchorAt(first)
    return call('stream.page', { ...editor.key, range, newestFirst: newestFirst.value, anchor })
  },
  idOf: (row) => row.id,
})

const groups = useEditorRows<GroupRow>({
  fetch: (range) => call('stream.groups', { ...editor.key, range }),
  idOf: (row) => bytesToText(row.name),
  versionOf: (row) => [row.consumers, row.pending, row.lastDeliveredId].join(),
})

const status = computed(() => {
  if (!entries.page || !groups.page) return ''
  return [
    tn(entries.page.total, '{count} entry', '{count} entries'),
    tn(groups.page.total, '{count} group', '{count} groups'),
  ].join(' · ')
})

function turnAround(): void {
  newestFirst.value = !newestFirst.value
  following.value = newestFirst.value
  void entries.reset()
}

function showJumpForm(): void {
  view.value = 'entries'
  editor.showForm({
    title: t('Go to a time or ID'),
    fields: [{ label: t('Time or ID'), placeholder: momentExamples }],
    action: t('Go'),
    submit: jumpTo,
  })
}

async function jumpTo(typed: string): Promise<Result<unknown>> {
  const moment = parseMoment(typed)
  if (!moment) return invalid(momentHelp)
  following.value = false
  const result = await call('stream.find', { ...editor.key, moment, newestFirst: newestFirst.value })
  if (!result.ok || !result.value) return result
  await entries.reloadQuietly()
  grid.value?.moveTo(entries.find(result.value.id)?.index ?? result.value.index)
  if (result.value.isPastEnd) message.info(t('No entry is that recent, so this is the newest.'))
  return result
}

useAction({ id: 'stream.jump', title: t('Go to a time or ID'), icon: CalendarSearch, run: showJumpForm })
</script>

<template>
  <EditorFrame :status="status" :hint="view === 'entries' ? t('Double-click or press Enter to open') : ''">
    <template #toolbar>
      <ViewTabs
        v-model="view"
        :label="t('Stream')"
        :views="{
          entries: { title: t('Entries') },
          groups: { title: t('Groups'), count: groups.page?.total },
        }"
      />
      <span class="spacer" />
      <CsvButtons :grid="view === 'entries' ? { kind: 'entries', newestFirst } : { kind: 'groups' }" />
      <template v-if="view === 'entries'">
        <IconButton :icon="CalendarSearch" :label="t('Go to a time or ID')" @click="showJumpForm" />
        <TrimButton v-if="!readOnly" :label="t('Trim stream')" :dialog="TrimStreamDialog" />
        <NButton
          v-if="!readOnly"
          size="small"
          :title="t('Keep the newest entry in view')"
          :type="following ? 'primary' : 'default'"
          :secondary="following"
          :quaternary="!following"
          :aria-pressed="following"
          @click="following = !following"
        >
          <template #icon><Radio :size="14" aria-hidden="true" /></template>
          {{ t('Follow') }}
        </NButton>
        <AddButton :label="t('Add entry')" @click="addingEntry = true" />
      </template>
      <AddButton v-else :label="t('Add group')" @click="addingGroup = true" />
    </template>
    <EntryGrid
      v-if="view === 'entries'"
      ref="grid"
      v-model:following="following"
      :rows="entries"
      :newest-first="newestFirst"
      @turn-around="turnAround"
    />
    <GroupsView v-else :rows="groups" />
  </EditorFrame>
  <GroupDialog v-if="addingGroup" @close="addingGroup = false" />
  <AddEntryDialog
    v-if="addingEntry"
    :like="entries.page?.rows.at(newestFirst ? 0 : -1)"
    @added="following = true"
    @close="addingEntry = false"
  />
</template>
