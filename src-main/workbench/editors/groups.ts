import type { Page, RowRange } from '../../api/common'
import type { ConsumerRow, Delivery, GroupRow } from '../../api/editors/stream'
import type { Answer } from '../../sources/source'
import { Refusal } from '../refusal'
import { IdIndex } from './id-index'
import { rowsIn, toInfo } from './items'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from './open-key'

export type Pending = [id: Buffer, consumer: Buffer, idle: number, deliveries: number | bigint]

const pendingBatch = 256

type GroupCalls = 'groups' | 'addGroup' | 'deleteGroup' | 'consumers' | 'deleteConsumer'

export const groupHandlers = (
  open: OpenKeyOf,
): EditorHandlers<`stream.${GroupCalls | 'pending' | 'acknowledge' | 'claim'}`> => ({
  async 'stream.groups'({ range, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.size()
    return pageOf(await groupsOf(key), range)
  },

  async 'stream.addGroup'({ group, from, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.edit(async () => {
      if (named(await groupsOf(key), group))
        throw new Refusal('invalid', 'The stream already has this group.')
      return [key.command('XGROUP CREATE', group, from === 'start' ? '0' : '$')]
    })
    return null
  },

  async 'stream.deleteGroup'({ group, pending, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.edit(async () => {
      expectNoMorePending(await groupNamed(key, group), pending)
      return [key.command('XGROUP DESTROY', group)]
    })
    return null
  },

  async 'stream.consumers'({ range, group, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.size()
    return pageOf(await consumersOf(key, group), range)
  },

  async 'stream.deleteConsumer'({ group, consumer, pending, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.edit(async () => {
      const found = named(await consumersOf(key, group), consumer)
      if (!found) throw conflict('This consumer has already been deleted.')
      expectNoMorePending(found, pending)
      return [key.command('XGROUP DELCONSUMER', group, consumer)]
    })
    key.forgetIndexes()
    return null
  },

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
        throw conflict('This entry has been deleted from the stream, so it can only be acknowledged.')
      }
      return [key.command('XCLAIM', seen.group, to, 0, seen.id, 'JUSTID')]
    })
    return null
  },
})

export async function groupsOf(key: OpenKey): Promise<GroupRow[]> {
  return (await key.read<Answer[][]>('XINFO GROUPS')).map(toInfo).map((info) => ({
    name: info.name as Buffer,
    consumers: Number(info.consumers),
    pending: Number(info.pending),
    lastDeliveredId: String(info['last-delivered-id']),
    lag: info.lag?.toString() ?? null,
  }))
}

async function groupNamed(key: OpenKey, name: Uint8Array): Promise<GroupRow> {
  const group = named(await groupsOf(key), name)
  if (!group) throw new Refusal('conflict', 'This group has been deleted.')
  return group
}

export async function consumersOf(key: OpenKey, group: Uint8Array): Promise<ConsumerRow[]> {
  await groupNamed(key, group)
  return (await key.read<Answer[][]>('XINFO CONSUMERS', group))
    .map(toInfo)
    .map((info) => ({ name: info.name as Buffer, pending: Number(info.pending), idle: Number(info.idle) }))
}

async function expectStillPending(key: OpenKey, seen: Delivery): Promise<void> {
  await groupNamed(key, seen.group)
  const [now] = await key.read<Pending[]>('XPENDING', seen.group, seen.id, seen.id, 1)
  if (!now) throw conflict('This entry is no longer pending.')
  const [, consumer, , deliveries] = now
  if (!consumer.equals(seen.consumer) || String(deliveries) !== seen.deliveries) {
    throw conflict('This entry has been claimed or delivered again since you saw it.')
  }
}

function expectNoMorePending({ pending }: { pending: number }, agreed: number): void {
  if (pending > agreed) throw conflict('More entries are pending now than you were told.')
}

function named<Row extends { name: Uint8Array }>(rows: Row[], name: Uint8Array): Row | undefined {
  return rows.find((row) => Buffer.compare(row.name, name) === 0)
}

function pageOf<Row>(rows: Row[], range: RowRange): Page<Row> {
  return { total: rows.length, start: range.start, rows: rowsIn(rows, range) }
}
