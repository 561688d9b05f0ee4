import { setImmediate as yieldToApps } from 'node:timers/promises'
import { t } from '../../../../language'
import type { Delivery } from '../../../api/editors/stream'
import type { Answer } from '../../../sources/source'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from '../open-key'
import { groupNamed, type Pending } from './groups'
import { IdIndex } from './id-index'

const pendingBatch = 256

type PendingCalls = 'pending' | 'acknowledge' | 'claim' | 'autoClaim'

export const pendingHandlers = (open: OpenKeyOf): EditorHandlers<`stream.${PendingCalls}`> => ({
  async 'stream.pending'({ range, group, anchor, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.size()
    const { pending } = await groupNamed(key, group)
    const index = key.index('pending', Buffer.from(group).toString('hex'), () => {
      return new IdIndex<Pending>(key, {
        descending: false,
        read: (from, to, count) => key.read('XPENDING', group, from, to, count),
        middleVersion: () => key.version,
      })
    })
    return index.page(
      range,
      anchor,
      { length: pending, batch: pendingBatch },
      ([id, consumer, idle, count]) => {
        return { id: id.toString(), consumer, idle, deliveries: String(count) }
      },
    )
  },

  async 'stream.acknowledge'(seen, window) {
    const key = open(seen, 'stream', window)
    await key.edit(async () => {
      await expectStillPending(key, seen)
      return [key.command('XACK', seen.group, seen.id)]
    })
    return null
  },

  async 'stream.claim'({ to, ...seen }, window) {
    const key = open(seen, 'stream', window)
    await key.edit(async () => {
      await expectStillPending(key, seen)
      // XCLAIM would drop it from the pending list instead.
      if ((await key.read<Answer[]>('XRANGE', seen.id, seen.id)).length === 0) {
        throw conflict(t('This entry has been deleted from the stream, so it can only be acknowledged.'))
      }
      return [key.command('XCLAIM', seen.group, to, 0, seen.id, 'JUSTID')]
    })
    return null
  },

  async 'stream.autoClaim'({ group, to, idle, count, ...ref }, window) {
    const key = open(ref, 'stream', window)
    const tally = { claimed: 0, dropped: 0 }
    // One XAUTOCLAIM looks at only ten times as many entries as it may claim.
    for (let cursor = '0-0'; ; await yieldToApps()) {
      const most = Math.min(pendingBatch, count - tally.claimed)
      const [reply] = await key.edit(async () => {
        await groupNamed(key, group)
        return [key.command('XAUTOCLAIM', group, to, idle, cursor, 'COUNT', most, 'JUSTID')]
      })
      const [next, claimed, dropped = []] = reply as [Buffer, Buffer[], Buffer[]?]
      tally.claimed += claimed.length
      tally.dropped += dropped.length
      cursor = next.toString()
      if (cursor === '0-0' || tally.claimed === count) return tally
    }
  },
})

async function expectStillPending(key: OpenKey, seen: Delivery): Promise<void> {
  await groupNamed(key, seen.group)
  const [now] = await key.read<Pending[]>('XPENDING', seen.group, seen.id, seen.id, 1)
  if (!now) throw conflict(t('This entry is no longer pending.'))
  const [, consumer, , deliveries] = now
  if (!consumer.equals(seen.consumer) || String(deliveries) !== seen.deliveries) {
    throw conflict(t('This entry has been claimed or delivered again since you saw it.'))
  }
}
