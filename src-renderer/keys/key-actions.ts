import { useMessage } from 'naive-ui'
import type { KeyRef } from '../../src-main/api/common'
import { call } from '../api/client'
import { useWorkspace } from '../shell/workspace'
import { sameBytes } from '../ui/bytes'
import { confirmDanger } from '../ui/confirm'
import { showName } from './key-name'
import { useKeyTree } from './key-tree'

/** What the tree and the open key's header can both do to a key. */
export function useKeyActions(): { rename: (ref: KeyRef) => void; remove: (ref: KeyRef) => Promise<void> } {
  const workspace = useWorkspace()
  const tree = useKeyTree()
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

  return { rename: (keyRef) => (tree.dialog = { name: 'rename', keyRef }), remove }
}
