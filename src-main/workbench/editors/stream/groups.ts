import type { Argument } from '../../../../engine'
import { t } from '../../../../language'
import type { Page, RowRange } from '../../../api/common'
import type { ConsumerRow, GroupRow, GroupStart } from '../../../api/editors/stream'
import type { Answer } from '../../../sources/source'
import { speaks } from '../../browsing/abilities'
import { Refusal } from '../../refusal'
import { rowsIn, toInfo } from '../items'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from '../open-key'

export type Pending = [id: Buffer, consumer: Buffer, idle: number, deliveries: number | bigint]

const mostConsumersOnServer = 100_000

type GroupCalls = 'groups' | 'addGroup' | 'moveGroup' | 'deleteGroup' | 'consumers' | 'deleteConsumer'

export const groupHandlers = (open: OpenKeyOf): EditorHandlers<`stream.${GroupCalls}`> => ({
  async 'stream.groups'({ range, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.size()
    return pageOf(await groupsOf(key), range)
  },

  async 'stream.addGroup'({ group, from, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.edit(async () => {
      if (named(await groupsOf(key), group))
        throw new Refusal('invalid', t('The stream already has this group.'))
      return [key.command('XGROUP CREATE', group, ...positionOf(key, from))]
    })
    return null
  },

  async 'stream.moveGroup'({ group, seen, from, ...ref }, window) {
    const key = open(ref, 'stream', window)
    await key.edit(async () => {
      if ((await groupNamed(key, group)).lastDeliveredId !== seen) {
        throw conflict(t('This group has moved on since you saw it.'))
      }
      return [key.command('XGROUP SETID', group, ...positionOf(key, from))]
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
      if (!found) throw conflict(t('This consumer has already been deleted.'))
      expectNoMorePending(found, pending)
      return [key.command('XGROUP DELCONSUMER', group, consumer)]
    })
    key.forgetIndexes()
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

export async function groupNamed(key: OpenKey, name: Uint8Array): Promise<GroupRow> {
  const group = named(await groupsOf(key), name)
  if (!group) throw new Refusal('conflict', t('This group has been deleted.'))
  return group
}

export async function consumersOf(key: OpenKey, group: Uint8Array): Promise<ConsumerRow[]> {
  const { consumers } = await groupNamed(key, group)
  if (key.source.server && consumers > mostConsumersOnServer)
    throw new Refusal('refused', t('Listing over 100,000 consumers would hold up the server.'))
  return (await key.read<Answer[][]>('XINFO CONSUMERS', group))
    .map(toInfo)
    .map((info) => ({ name: info.name as Buffer, pending: Number(info.pending), idle: Number(info.idle) }))
}

function positionOf({ source }: OpenKey, from: GroupStart): Argument[] {
  if (typeof from === 'object')
    return [from.through, ...(speaks(source, '7.0') ? ['ENTRIESREAD', from.entriesRead] : [])]
  return [from === 'start' ? '0' : '$']
}

function expectNoMorePending({ pending }: { pending: number }, agreed: number): void {
  if (pending > agreed) throw conflict(t('More entries are pending now than you were told.'))
}

function named<Row extends { name: Uint8Array }>(rows: Row[], name: Uint8Array): Row | undefined {
  return rows.find((row) => Buffer.compare(row.name, name) === 0)
}

function pageOf<Row>(rows: Row[], range: RowRange): Page<Row> {
  return { total: rows.length, start: range.start, rows: rowsIn(rows, range) }
}
