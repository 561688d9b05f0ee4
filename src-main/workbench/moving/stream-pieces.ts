import { isDeepStrictEqual } from 'node:util'
import type { GroupState, StreamState, ValuePiece } from '../../../engine'
import { latin1Of } from '../../sources/replies'
import type { Answer, Command } from '../../sources/source'
import { ChangedMeanwhile } from './failures'
import { PieceSize, type RemoteKey } from './value-pieces'

const pendingPerPage = 1000
const lastSequence = 2n ** 64n - 1n

type Facts = Partial<Record<string, Answer>>
type PendingRow = [id: Buffer, consumer: Buffer | null, idle: number, deliveries: number | bigint]

interface RemoteStream extends RemoteKey {
  /** By the server's clock. */
  now(): number
  /** Whether `ask` is one step. */
  readonly isAtomic: boolean
  /** It has tokens of idempotent producers, which no command reads. */
  onTokens(): void
}

/**
 * A stream as it was when its groups were read, however many entries are added meanwhile. Entries never change, so
 * they are those of that moment if none is missing. WATCH would not do: it ignores what consumers do.
 */
export async function* streamPieces(key: RemoteStream): AsyncGenerator<ValuePiece> {
  const { state, length, isOneStep } = await readState(key)
  if (!isOneStep && !isDeepStrictEqual(untimed(state), untimed((await readState(key)).state)))
    throw new ChangedMeanwhile()
  const size = new PieceSize()
  for (let read = 0, from = '-'; read < length;) {
    const [answer] = await key.ask(['XRANGE', key.name, from, state.lastId, 'COUNT', size.count])
    const entries = answer as [Buffer, Buffer[]][]
    if (entries.length === 0) throw new ChangedMeanwhile()
    read += entries.length
    from = idAfter(entries.at(-1)![0])
    size.learn(entries.flatMap(([, fields]) => fields))
    yield { entries }
  }
  yield { stream: state }
}

async function readState(
  key: RemoteStream,
): Promise<{ state: StreamState; length: number; isOneStep: boolean }> {
  const { name } = key
  const listing: Command = ['XINFO', 'GROUPS', name]
  const namesIn = (groups: Answer | undefined): Buffer[] => rowsOf(groups).map(({ name }) => name as Buffer)
  const pageOf = (group: Buffer, from: string): Command => [
    'XPENDING',
    name,
    group,
    from,
    '+',
    pendingPerPage,
  ]
  const names = namesIn((await key.ask(listing))[0])
  const [overview, groups, ...details] = await key.ask(
    ['XINFO', 'STREAM', name],
    listing,
    ...names.flatMap((group) => [['XINFO', 'CONSUMERS', name, group], pageOf(group, '-')]),
  )
  const now = key.now()
  if (!isDeepStrictEqual(names, namesIn(groups))) throw new ChangedMeanwhile()

  const facts = factsOf(overview!)
  const state: StreamState = {
    lastId: latin1Of(facts['last-generated-id']),
    maxDeletedId: facts['max-deleted-entry-id']?.toString(),
    entriesAdded: facts['entries-added'] as number | undefined,
    groups: [],
  }
  if (facts['idmp-duration'])
    state.tokenLimits = [Number(facts['idmp-duration']), Number(facts['idmp-maxsize'])]
  if (facts['iids-tracked']) key.onTokens()
  let isOneStep = key.isAtomic
  for (const [nth, group] of rowsOf(groups).entries()) {
    let page = details[2 * nth + 1] as PendingRow[]
    const pending = page.map((row) => toPending(row, now))
    while (page.length === pendingPerPage) {
      isOneStep = false
      page = (await key.ask(pageOf(names[nth]!, idAfter(page.at(-1)![0]))))[0] as PendingRow[]
      pending.push(...page.map((row) => toPending(row, key.now())))
    }
    state.groups.push({
      name: latin1Of(group.name),
      lastDeliveredId: latin1Of(group['last-delivered-id']),
      entriesRead: group['entries-read'] as number | null | undefined,
      consumers: rowsOf(details[2 * nth]).map(({ name, idle, inactive = idle }) => ({
        name: latin1Of(name),
        seenAt: now - Number(idle),
        activeAt: inactive === -1 ? null : now - Number(inactive),
      })),
      pending,
    })
  }
  return { state, length: Number(facts.length), isOneStep }
}

function toPending([id, consumer, idle, deliveries]: PendingRow, now: number): GroupState['pending'][number] {
  const deliveredAt = idle < 0 ? 0 : Math.max(now - idle, 0)
  return { id: latin1Of(id), consumer: consumer ? latin1Of(consumer) : '', deliveredAt, deliveries }
}

function untimed({ groups }: StreamState): unknown {
  return groups.map(({ consumers, pending, ...group }) => [
    group,
    consumers.map(({ name }) => name),
    pending.map(({ id, consumer, deliveries }) => [id, consumer, deliveries]),
  ])
}

/** Before Redis 6.2, a range cannot leave out its start. */
function idAfter(id: Buffer): string {
  const [ms, sequence] = latin1Of(id).split('-').map(BigInt) as [bigint, bigint]
  return sequence < lastSequence ? `${ms}-${sequence + 1n}` : `${ms + 1n}-0`
}

function rowsOf(answer: Answer | undefined): Facts[] {
  return (answer as Answer[]).map(factsOf)
}

/** From names and values in turn. */
export function factsOf(answer: Answer): Facts {
  const items = answer as Answer[]
  return Object.fromEntries(items.flatMap((item, at) => (at % 2 ? [] : [[latin1Of(item), items[at + 1]]])))
}
