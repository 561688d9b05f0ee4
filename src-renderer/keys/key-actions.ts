import { useMessage } from 'naive-ui'
import type { KeyRef } from '../../src-main/api/common'
import { call } from '../api/client'
import { useWorkspace } from '../shell/workspace'
import { sameBytes } from '../ui/bytes'
import { confirmDanger } from '../ui/confirm'
import { showName } from './key-name'
import { useKeySelection } from './key-selection'
import { useKeyTree } from './key-tree'

interface KeyActions {
  rename: (ref: KeyRef) => void
  remove: (ref: KeyRef) => Promise<void>
  removeSelected: () => void
}

/** What the tree, its pane and the open key's header can do to keys. */
export function useKeyActions(): KeyActions {
  const workspace = useWorkspace()
  const tree = useKeyTree()
  const selection = useKeySelection()
  const message = useMessage()

  async function remove(ref: KeyRef): Promise<void> {
    const confirmed = await confirmDanger({
      title: 'Delete 1 key?',
      subject: showName(ref.key),
      message: `This key and its value will be deleted from db${ref.db}.`,
      action: 'Delete',
    })
    if (!confirmed) return
    const result = await call('key.delete', ref)
    if (!result.ok) message.warning(result.error.message)
    else if (workspace.openKey && sameBytes(workspace.openKey.key, ref.key)) workspace.closeKey()
    await tree.rows.reloadQuietly()
  }

  function removeSelected(): void {
    tree.dialog = {
      name: 'delete',
      query: tree.query,
      folder: new Uint8Array(0),
      selection: selection.marks ?? [],
    }
  }

  return { rename: (keyRef) => (tree.dialog = { name: 'rename', keyRef }), remove, removeSelected }
}
