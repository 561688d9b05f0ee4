<script setup lang="ts">
import { Radio } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import type { EntryRow, GroupRow } from '../../../src-main/api/editors/stream'
import { call } from '../../api/client'
import { bytesToText, textToBytes } from '../../ui/bytes'
import { formatCountOf } from '../../ui/format'
import { useReadOnly } from '../../ui/read-only'
import AddButton from '../shared/AddButton.vue'
import CsvButtons from '../shared/CsvButtons.vue'
import { useEditor, useEditorRows } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import AddEntryDialog from './AddEntryDialog.vue'
import { anchorAt } from './entry-id'
import EntryGrid from './EntryGrid.vue'
import GroupsView from './GroupsView.vue'
import ViewTabs from './ViewTabs.vue'

const editor = useEditor()
const readOnly = useReadOnly()
const view = ref<'Entries' | 'Groups'>('Entries')
const newestFirst = ref(true)
const following = ref(true)
const addingEntry = ref(false)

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
  return `${formatCountOf(entries.page.total, 'entry', 'entries')} · ${formatCountOf(groups.page.total, 'group')}`
})

function turnAround(): void {
  newestFirst.value = !newestFirst.value
  following.value = newestFirst.value
  void entries.reset()
}

function showGroupForm(): void {
  editor.showForm({
    title: 'Add group',
    fields: [{ label: 'Name' }, { label: 'Deliver', options: ['New entries only', 'All entries'] }],
    action: 'Add',
    submit: (name, deliver) =>
      call('stream.addGroup', {
        ...editor.key,
        group: textToBytes(name),
        from: deliver === 'All entries' ? 'start' : 'end',
      }),
  })
}
</script>

<template>
  <EditorFrame :status="status" :hint="view === 'Entries' ? 'Double-click or press Enter to open' : ''">
    <template #toolbar>
      <ViewTabs v-model="view" label="Stream" :views="{ Entries: undefined, Groups: groups.page?.total }" />
      <span class="spacer" />
      <CsvButtons :grid="view === 'Entries' ? { kind: 'entries', newestFirst } : { kind: 'groups' }" />
      <template v-if="view === 'Entries'">
        <NButton
          v-if="!readOnly"
          size="small"
          title="Keep the newest entry in view"
          :type="following ? 'primary' : 'default'"
          :secondary="following"
          :quaternary="!following"
          :aria-pressed="following"
          @click="following = !following"
        >
          <template #icon><Radio :size="14" aria-hidden="true" /></template>
          Follow
        </NButton>
        <AddButton noun="entry" @click="addingEntry = true" />
      </template>
      <AddButton v-else noun="group" @click="showGroupForm" />
    </template>
    <EntryGrid
      v-if="view === 'Entries'"
      v-model:following="following"
      :rows="entries"
      :newest-first="newestFirst"
      @turn-around="turnAround"
    />
    <GroupsView v-else :rows="groups" />
  </EditorFrame>
  <AddEntryDialog
    v-if="addingEntry"
    :like="entries.page?.rows.at(newestFirst ? 0 : -1)"
    @added="following = true"
    @close="addingEntry = false"
  />
</template>
