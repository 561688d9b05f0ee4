<script setup lang="ts">
import { FileOutput, SearchX, Trash2, TriangleAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, useTemplateRef } from 'vue'
import type { KeyRef } from '../../src-main/api/common'
import { onMenuAction } from '../api/subscriptions'
import { useWorkspace } from '../shell/workspace'
import { useTransfer } from '../snapshots/transfer'
import { bytesToText, sameBytes } from '../ui/bytes'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount, formatCountOf } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import CreateKeyDialog from './CreateKeyDialog.vue'
import DeleteKeysDialog from './DeleteKeysDialog.vue'
import { useKeyActions } from './key-actions'
import { useKeySelection } from './key-selection'
import { useKeyTree } from './key-tree'
import KeyToolbar from './KeyToolbar.vue'
import KeyTree from './KeyTree.vue'
import { useOpenKey } from './open-key'
import RenameDialog from './RenameDialog.vue'

const workspace = useWorkspace()
const tree = useKeyTree()
const selection = useKeySelection()
const actions = useKeyActions()
const transfer = useTransfer()
const open = useOpenKey()
const readOnly = useReadOnly()
const view = useTemplateRef('view')

const root = new Uint8Array(0)
const isEmpty = computed(() => tree.summary?.keys === 0 && tree.summary.state === 'exact')
const looksLikePattern = computed(() => !tree.filter.glob && /[*?]/.test(tree.filter.text))
const count = computed(() => {
  if (!tree.summary) return ''
  const keys = formatCountOf(tree.summary.keys, tree.filtered ? 'matching key' : 'key')
  if (selection.count !== null) return `${formatCount(selection.count)} of ${keys} selected`
  if (tree.summary.state === 'behind') return `About ${keys}: waiting for writes to ease`
  return tree.summary.state === 'counting' ? `Counting… ${keys} so far` : keys
})

function create(): void {
  if (readOnly) return
  tree.dialog ??= { name: 'create', prefix: bytesToText(view.value?.selectedFolder() ?? root) }
}

async function onCreated(key: Uint8Array): Promise<void> {
  tree.dialog = null
  workspace.showKey(key)
  void open.refresh()
  if ((await view.value?.goTo({ kind: 'key', path: key })) || !tree.filtered) return
  tree.clearFilter()
  await view.value?.goTo({ kind: 'key', path: key })
}

async function onRenamed(from: KeyRef, to: Uint8Array): Promise<void> {
  tree.dialog = null
  if (workspace.openKey && sameBytes(workspace.openKey.key, from.key)) workspace.showKey(to)
  else void open.refresh()
  if (!(await view.value?.goTo({ kind: 'key', path: to }))) await tree.rows.reloadQuietly()
}

onMenuAction('new-key', create)
</script>

<template>
  <KeyToolbar @create="create" @leave-filter="view?.focus()" />
  <div class="body">
    <KeyTree ref="view" />
    <EmptyState
      v-if="tree.rows.failure && !tree.rows.page"
      :icon="TriangleAlert"
      title="The keys could not be listed"
      problem
    >
      {{ tree.rows.failure.message }}
    </EmptyState>
    <EmptyState v-else-if="isEmpty && tree.filtered" :icon="SearchX" title="No key matches">
      {{ tree.filter.glob ? 'A pattern must match the whole name.' : 'Text is matched exactly as typed.' }}
      <template #actions>
        <NButton v-if="looksLikePattern" size="small" @click="tree.filter = { ...tree.filter, glob: true }">
          Use as a pattern
        </NButton>
        <NButton size="small" @click="tree.clearFilter">Clear filter</NButton>
      </template>
    </EmptyState>
    <EmptyState v-else-if="isEmpty" :title="`No keys in db${workspace.database.db}`">
      <template v-if="!readOnly" #actions
        ><NButton size="small" @click="create">Create a key</NButton></template
      >
    </EmptyState>
  </div>
  <div class="count muted">
    <span class="truncate" role="status" aria-live="off" aria-label="Key count">{{ count }}</span>
    <template v-if="selection.marks">
      <IconButton
        :icon="FileOutput"
        label="Export selected keys"
        small
        :disabled="!selection.count"
        @click="transfer.startExport('selection')"
      />
      <IconButton
        v-if="!readOnly"
        :icon="Trash2"
        label="Delete selected keys"
        small
        danger
        :disabled="!selection.count"
        @click="actions.removeSelected"
      />
    </template>
    <template v-else-if="tree.filtered && tree.summary?.keys">
      <IconButton
        :icon="FileOutput"
        label="Export all matching keys"
        small
        @click="transfer.startExport('filter')"
      />
      <IconButton
        v-if="!readOnly"
        :icon="Trash2"
        label="Delete all matching keys"
        small
        danger
        @click="tree.dialog = { name: 'delete', query: tree.query, folder: root }"
      />
    </template>
  </div>

  <CreateKeyDialog
    v-if="tree.dialog?.name === 'create'"
    :database="workspace.database"
    :prefix="tree.dialog.prefix"
    @created="onCreated"
    @close="tree.dialog = null"
  />
  <RenameDialog
    v-else-if="tree.dialog?.name === 'rename'"
    :key-ref="tree.dialog.keyRef"
    @renamed="onRenamed"
    @close="tree.dialog = null"
  />
  <DeleteKeysDialog
    v-else-if="tree.dialog?.name === 'delete'"
    :query="tree.dialog.query"
    :folder="tree.dialog.folder"
    :selection="tree.dialog.selection"
    @deleted="selection.selectOnly(selection.cursor)"
    @close="tree.dialog = null"
  />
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

.count {
  display: flex;
  flex: none;
  align-items: center;
  gap: 2px;
  height: 28px;
  padding: 0 10px 0 12px;
  border-top: 1px solid var(--border);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

.count > span {
  flex: 1;
}
</style>
