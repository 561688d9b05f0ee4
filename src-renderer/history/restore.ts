import { useMessage } from 'naive-ui'
import { t } from '../../language'
import type { Input } from '../../src-main/api'
import type { HistoryRow } from '../../src-main/api/history'
import { call } from '../api/client'
import { confirmDanger } from '../ui/confirm'
import { showKeyName } from './wording'

/** Gives a function that restores what was there before a change, and asks first if that overwrites a later one. */
export function useRestore(): (row: HistoryRow, what?: Input<'history.restore'>['what']) => Promise<void> {
  const message = useMessage()
  return async (row, what = 'change') => {
    let result = await call('history.restore', { id: row.id, what, overwrite: false })
    if (!result.ok && result.error.code === 'conflict') {
      const confirmed = await confirmDanger({
        title: t('Restore over a later change?'),
        subject: row.scope === 'key' ? showKeyName(row.key) : undefined,
        message: result.error.message,
        action: t('Restore anyway'),
        effect: 'write',
      })
      if (!confirmed) return
      result = await call('history.restore', { id: row.id, what, overwrite: true })
    }
    if (result.ok) message.success(t('Restored'))
    else message.warning(result.error.message)
  }
}
