import { useMessage } from 'naive-ui'
import { t, tn } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import { call } from '../api/client'
import { useWorkspace } from '../shell/workspace'
import { bytesToText } from '../ui/bytes'
import { useCopy } from '../ui/clipboard'
import { confirmDanger } from '../ui/confirm'
import { useKeyDialogs } from './key-dialogs'
import { showName } from './key-name'
import { useKeyTree } from './key-tree'
import { useOpenKey } from './open-key'

interface KeyActions {
  rename: (ref: KeyRef) => void
  remove: (ref: KeyRef) => Promise<void>
  copyName: (name: Uint8Array) => Promise<void>
  copyAs: (ref: KeyRef, format: 'commands' | 'json') => Promise<void>
  flush: () => Promise<void>
}

/** What the tree, its pane and the open key's header can do to one key, or to the database. */
export function useKeyActions(): KeyActions {
  const workspace = useWorkspace()
  const tree = useKeyTree()
  const open = useOpenKey()
  const dialogs = useKeyDialogs()
  const message = useMessage()
  const copy = useCopy()

  async function remove(ref: KeyRef): Promise<void> {
    const confirmed = await confirmDanger({
      title: tn(1, 'Delete {count} key?', 'Delete {count} keys?'),
      subject: showName(ref.key),
      message: t('This key and its value will be deleted from db{db}.', { db: ref.db }),
      action: t('Delete'),
      effect: 'write',
    })
    if (!confirmed) return
    const result = await call('key.delete', ref)
    if (!result.ok) message.warning(result.error.message)
    else void workspace.closeKey(ref)
    await tree.rows.reloadQuietly()
  }

  async function copyAs(keyRef: KeyRef, format: 'commands' | 'json'): Promise<void> {
    const result = await call('key.asText', { ...keyRef, format })
    if (!result.ok) return void message.warning(result.error.message)
    const { text, limit } = result.value
    if (text === null) dialogs.show({ name: 'too-large', keyRef, limit })
    else await copy(text)
  }

  async function flush(): Promise<void> {
    const { database } = workspace
    const size = await call('database.size', database)
    if (!size.ok) return void message.warning(size.error.message)
    const confirmed = await confirmDanger({
      title: t('Flush db{db}?', database),
      message: tn(
        size.value,
        'Its {count} key will be deleted, whatever the filter shows, with any that apps add until you confirm.',
        'All its {count} keys will be deleted, whatever the filter shows, with any that apps add until you confirm.',
      ),
      action: t('Flush'),
      effect: 'write',
    })
    if (!confirmed) return
    const result = await call('database.flush', database)
    if (!result.ok) message.warning(result.error.message)
    await Promise.all([tree.rows.reloadQuietly(), open.refresh()])
  }

  return {
    rename: (keyRef) => dialogs.show({ name: 'rename', keyRef }),
    remove,
    copyName: (name) => copy(bytesToText(name)),
    copyAs,
    flush,
  }
}
