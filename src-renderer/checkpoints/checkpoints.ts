import { useMessage } from 'naive-ui'
import { defineStore } from 'pinia'
import { shallowRef } from 'vue'
import { t, tn } from '../../language'
import type { CheckpointRow } from '../../src-main/api/time'
import { call } from '../api/client'
import { onEvent, whenConnected } from '../api/subscriptions'
import { confirmDanger } from '../ui/confirm'

type OpenDialog = { kind: 'save' } | { kind: 'compare' | 'restore'; checkpoint: CheckpointRow }

/** The local store's checkpoints, kept current, and the dialog that is open on one. */
export const useCheckpoints = defineStore('checkpoints', () => {
  /** The newest first. */
  const list = shallowRef<CheckpointRow[]>([])
  const dialog = shallowRef<OpenDialog | null>(null)

  async function refresh(): Promise<void> {
    const result = await call('checkpoints.watch', {})
    if (result.ok) list.value = result.value
  }

  onEvent('checkpoints.changed', (next) => (list.value = next))
  whenConnected(refresh)

  return { list, dialog, refresh }
})

export function useCheckpointDeletion(): (checkpoint: CheckpointRow) => Promise<void> {
  const checkpoints = useCheckpoints()
  const message = useMessage()
  return async ({ name, keys }) => {
    const isConfirmed = await confirmDanger({
      title: t('Delete this checkpoint?'),
      subject: name,
      message: tn(
        keys,
        'It holds {count} key. The store itself stays as it is.',
        'It holds {count} keys. The store itself stays as it is.',
      ),
      action: t('Delete'),
      effect: 'final',
    })
    if (!isConfirmed) return
    const result = await call('checkpoints.delete', { name })
    if (!result.ok) message.warning(result.error.message)
    await checkpoints.refresh()
  }
}
