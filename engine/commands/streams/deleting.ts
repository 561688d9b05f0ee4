import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { StreamId } from '../../structures/stream/id'
import { StreamValue, type ReferencePolicy } from '../../values/stream'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import { parseId } from './ids'
import { isPolicy } from './trimming'

const badIdCount = new CommandError('ERR Number of IDs must be a positive integer')
const tooFewIds = new CommandError('ERR The `numids` parameter must match the number of arguments')

const OUTCOME_CODES = { missing: -1, deleted: 1, awaited: 2 }

export function xdel({ db, args, reply }: CommandContext): void {
  const value = db.write(args.at(1), StreamValue)
  if (!value) return reply.integer(0)
  const ids = parseIds(args.slice(2))
  reply.integer(ids.filter((id) => value.delete(id, 'KEEPREF') === 'deleted').length)
}

export function xack({ db, args, reply }: CommandContext): void {
  const group = db.write(args.at(1), StreamValue)?.group(args.at(2).toString())
  if (!group) return reply.integer(0)
  let count = 0
  for (const id of parseIds(args.slice(3))) if (group.acknowledge(id)) count++
  reply.integer(count)
}

export function xdelex({ db, args, reply }: CommandContext): void {
  const value = db.write(args.at(1), StreamValue, 'xdel')
  const { policy, ids } = parseDeletion(args, 2)
  if (!value) return reply.tree(ids.map(() => OUTCOME_CODES.missing))
  reply.tree(parseIds(ids).map((id) => OUTCOME_CODES[value.delete(id, policy)]))
}

export function xackdel({ db, args, reply }: CommandContext): void {
  const value = db.write(args.at(1), StreamValue, 'xdel')
  const { policy, ids } = parseDeletion(args, 3)
  const group = value?.group(args.at(2).toString())
  if (!value || !group) return reply.tree(ids.map(() => OUTCOME_CODES.missing))
  const outcomeOf = (id: StreamId): keyof typeof OUTCOME_CODES => {
    if (!group.acknowledge(id)) return 'missing'
    return value.delete(id, policy) === 'awaited' ? 'awaited' : 'deleted'
  }
  reply.tree(parseIds(ids).map((id) => OUTCOME_CODES[outcomeOf(id)]))
}

function parseIds(texts: Bytes[]): StreamId[] {
  return texts.map((text) => parseId(text))
}

function parseDeletion(args: Args, from: number): { policy: ReferencePolicy; ids: Bytes[] } {
  let policy: ReferencePolicy | undefined
  let ids: Bytes[] = []
  for (let at = from; args.has(at); at++) {
    const keyword = args.keyword(at)
    if (isPolicy(keyword) && !policy) policy = keyword
    else if (keyword === 'IDS' && args.has(at + 1)) {
      const count = args.integerFrom(at + 1, 1, badIdCount)
      if (!args.has(at + 1 + count)) throw tooFewIds
      ids = args.slice(at + 2, at + 2 + count)
      at += 1 + count
    } else throw syntaxError
  }
  return { policy: policy ?? 'KEEPREF', ids }
}
