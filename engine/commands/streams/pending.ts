import { CommandError } from '../../base/command-error'
import { INT64_MAX, type Int64 } from '../../base/int64'
import type { ConsumerGroup } from '../../structures/stream/group'
import { addUint64, type Uint64 } from '../../structures/stream/id'
import type { ReplyWriter } from '../../protocol/reply-writer'
import { idleTime } from '../../values/stream/group-view'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { parseEnd, parseId, parseStart } from './ids'
import { openGroup } from './look-up'
import { misuse } from './trimming'

const badMode = new CommandError('ERR mode must be SILENT, FAIL, or FATAL')
const badIdCount = new CommandError('ERR numids must be a positive integer')
const tooFewIds = new CommandError("ERR number of IDs doesn't match numids")
const negativeRetryCount = new CommandError('ERR Invalid RETRYCOUNT value, must be >= 0')
const noIds = misuse('expected IDS keyword')

/** What releasing an entry does to its delivery count. */
const RELEASE_MODES = new Map<string, (deliveries: Uint64) => Uint64>([
  ['SILENT', (deliveries) => (deliveries > 0 ? addUint64(deliveries, -1) : 0)],
  ['FAIL', (deliveries) => deliveries],
  ['FATAL', () => INT64_MAX],
])

export function xpending(context: CommandContext): void {
  const { args, reply, now } = context
  if (args.length === 3) return replySummary(reply, openGroup(context, 'read').state)
  if (args.length < 6 || args.length > 9) throw syntaxError
  const at = args.keyword(3) === 'IDLE' ? 5 : 3
  const minIdle = at === 5 ? args.integer(4) : 0
  if (!args.has(at + 2)) throw syntaxError
  const count = args.integer(at + 2)
  const start = parseStart(args.at(at))
  const end = parseEnd(args.at(at + 1))
  const group = openGroup(context, 'read').state
  const consumer = args.has(at + 3) ? group.consumer(args.at(at + 3).toString()) : undefined
  if (count <= 0 || (args.has(at + 3) && !consumer)) return reply.array(0)
  reply.counted('array', () => {
    let listed = 0
    for (const pending of group.pending(start, end, consumer)) {
      const { id, owner, deliveries } = pending
      const idle = idleTime(pending, now)
      if (idle < minIdle) continue
      reply.tree([id.toString(), owner?.name ?? '', owner ? idle : -1, deliveries])
      if (++listed === count) break
    }
    return listed
  })
}

function replySummary(reply: ReplyWriter, group: ConsumerGroup): void {
  const bounds = group.pendingBounds
  reply.array(4)
  reply.integer(group.pendingCount)
  reply.tree(bounds?.[0].toString() ?? null)
  reply.tree(bounds?.[1].toString() ?? null)
  if (!bounds) return reply.nullArray()
  const owners = group.consumers.filter(({ pendingCount }) => pendingCount > 0)
  reply.tree(owners.map(({ name, pendingCount }) => [name, String(pendingCount)]))
}

export function xnack(context: CommandContext): void {
  const { args, reply } = context
  const group = openGroup(context)
  const recount = RELEASE_MODES.get(args.keyword(3))
  if (!recount) throw badMode
  let texts
  let force = false
  let retryCount: Int64 | undefined
  for (let at = 4; args.has(at); at++) {
    const keyword = args.keyword(at)
    if (keyword === 'FORCE') force = true
    else if (keyword === 'RETRYCOUNT' && args.has(at + 1)) {
      retryCount = args.int64(++at)
      if (retryCount < 0) throw negativeRetryCount
    } else if (keyword === 'IDS' && args.has(at + 1)) {
      const count = args.integerFrom(++at, 1, badIdCount)
      if (!args.has(at + count)) throw tooFewIds
      texts = args.slice(at + 1, at + 1 + count)
      at += count
    } else throw new CommandError(`ERR Unrecognized XNACK option '${args.quote(at)}'`)
  }
  if (!texts) throw noIds
  let released = 0
  for (const id of texts.map((text) => parseId(text))) {
    const pending = group.state.findPending(id)
    if (!pending && !(force && group.stream.log.find(id))) continue
    group.release(id, retryCount ?? recount(pending?.deliveries ?? 0))
    released++
  }
  reply.integer(released)
}
