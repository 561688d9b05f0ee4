import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { StreamId } from '../../structures/stream/id'
import { StreamValue } from '../../values/stream'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { Handler } from '../table/command'
import { isSymbol, parseEnd, parseId, parseStart } from './ids'
import { parseReadOptions, serveStreams } from './read-options'
import { replyEntries } from './replies'

const newEntriesWithoutGroup = new CommandError(
  'ERR The > ID can be specified only when calling XREADGROUP using the GROUP <group> <consumer> option.',
)

export function range(direction: 'range' | 'reverseRange'): Handler {
  const [startAt, endAt] = direction === 'range' ? [2, 3] : [3, 2]
  return ({ db, args, reply }) => {
    const start = parseStart(args.at(startAt))
    const end = parseEnd(args.at(endAt))
    let count = Infinity
    for (let at = 4; args.has(at); at += 2) {
      if (args.keyword(at) !== 'COUNT' || !args.has(at + 1)) throw syntaxError
      count = args.integer(at + 1)
    }
    const value = db.read(args.at(1), StreamValue)
    if (!value) reply.array(0)
    else if (count <= 0) reply.nullArray()
    else replyEntries(reply, value.stream.log[direction](start, end), count)
  }
}

export function xread(context: CommandContext): void {
  const { db, args, reply } = context
  const options = parseReadOptions(context)
  const { keys, idsAt, count } = options
  const positions = keys.map((key, index) => parsePosition(args.at(idsAt + index), db.read(key, StreamValue)))
  serveStreams(context, options, {}, (key, index) => {
    const log = db.read(key, StreamValue)?.stream.log
    const last = log?.last
    const position = positions[index]!
    if (!log || !last) return undefined
    if (position === 'last entry') return () => replyEntries(reply, [last], 1)
    return position.isBefore(last.id) ? () => replyEntries(reply, log.range(position.next), count) : undefined
  })
}

function parsePosition(text: Bytes, value: StreamValue | undefined): StreamId | 'last entry' {
  if (isSymbol(text, '>')) throw newEntriesWithoutGroup
  if (isSymbol(text, '+')) return 'last entry'
  return isSymbol(text, '$') ? (value?.stream.lastId ?? StreamId.min) : parseId(text)
}
