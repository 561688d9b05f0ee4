import { t } from '../../language'
import { call } from '../api/client'
import type { OpenServerTab } from '../shell/tabs'
import { confirmDanger } from '../ui/confirm'
import { useConnections } from './connections'

export async function setReadOnly(tab: OpenServerTab, isReadOnly: boolean): Promise<void> {
  const result = await call('server.setReadOnly', { source: tab.source, isReadOnly })
  if (!result.ok) useConnections().failure = result.error
}

export async function unlock(tab: OpenServerTab): Promise<void> {
  const isConfirmed = await confirmDanger({
    title: t('Unlock {name}?', { name: tab.name }),
    subject: tab.connection.url,
    message: t(
      'Edits, deletions and console commands will then change this server at once, and it keeps no history to go back to. It stays unlocked until you lock it or close its tab.',
    ),
    action: t('Unlock'),
    isElsewhere: true,
  })
  if (isConfirmed) await setReadOnly(tab, false)
}
