<script setup lang="ts">
import { useMessage } from 'naive-ui'
import { storeToRefs } from 'pinia'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import { useWorkspace } from '../shell/workspace'
import CreateKeyDialog from './CreateKeyDialog.vue'
import DeleteKeysDialog from './DeleteKeysDialog.vue'
import DuplicateDialog from './DuplicateDialog.vue'
import ExpireKeysDialog from './ExpireKeysDialog.vue'
import { useKeyDialogs } from './key-dialogs'
import { useKeySelection } from './key-selection'
import { useKeyTree } from './key-tree'
import MoveKeysDialog from './MoveKeysDialog.vue'
import { useOpenKey } from './open-key'
import RenameDialog from './RenameDialog.vue'
import SeparatorDialog from './SeparatorDialog.vue'
import TooLargeDialog from './TooLargeDialog.vue'

/** `goTo` selects a key's row, and answers false if the filter hides it. */
const props = defineProps<{ goTo: (key: Uint8Array) => Promise<boolean> }>()

const workspace = useWorkspace()
const tree = useKeyTree()
const selection = useKeySelection()
const openKey = useOpenKey()
const message = useMessage()
const dialogs = useKeyDialogs()
const { open } = storeToRefs(dialogs)

async function onCreated(key: Uint8Array): Promise<void> {
  dialogs.close()
  workspace.showKey(key)
  void openKey.refresh()
  if ((await props.goTo(key)) || !tree.filtered) return
  tree.clearFilter()
  await props.goTo(key)
}

async function onRenamed(from: KeyRef, to: Uint8Array): Promise<void> {
  dialogs.close()
  workspace.followRename(from, to)
  void openKey.refresh()
  if (!(await props.goTo(to))) await tree.rows.reloadQuietly()
}

function onDuplicated({ db, key }: KeyRef): void {
  if (db === workspace.database.db) return void onCreated(key)
  dialogs.close()
  message.success(t('Duplicated the key into db{db}.', { db }))
}

function deselect(): void {
  selection.selectOnly(selection.cursor)
}
</script>

<template>
  <CreateKeyDialog
    v-if="open?.name === 'create'"
    :database="workspace.database"
    :prefix="open.prefix"
    @created="onCreated"
    @close="dialogs.close"
  />
  <RenameDialog
    v-else-if="open?.name === 'rename'"
    :key-ref="open.keyRef"
    @renamed="onRenamed"
    @close="dialogs.close"
  />
  <DuplicateDialog
    v-else-if="open?.name === 'duplicate'"
    :key-ref="open.keyRef"
    @duplicated="onDuplicated"
    @close="dialogs.close"
  />
  <DeleteKeysDialog
    v-else-if="open?.name === 'delete'"
    :keys="open.keys"
    @done="deselect"
    @close="dialogs.close"
  />
  <ExpireKeysDialog v-else-if="open?.name === 'expire'" :keys="open.keys" @close="dialogs.close" />
  <MoveKeysDialog
    v-else-if="open?.name === 'move'"
    :keys="open.keys"
    @done="deselect"
    @close="dialogs.close"
  />
  <TooLargeDialog
    v-else-if="open?.name === 'too-large'"
    :key-ref="open.keyRef"
    :limit="open.limit"
    @close="dialogs.close"
  />
  <SeparatorDialog v-else-if="open?.name === 'separator'" @close="dialogs.close" />
</template>
