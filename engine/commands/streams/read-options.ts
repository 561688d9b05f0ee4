import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import type { CommandContext, Wait } from '../context'
import { syntaxError } from '../errors'
import { parseDeadline } from '../timeouts'

const idleNotInteger = new CommandError('ERR min-idle-time is not an integer or out of range')
const idleNegative = new CommandError('ERR min-idle-time must be a positive integer')

/** Of XREAD and XREADGROUP. */
export interface ReadOptions {
  keys: Bytes[]
  /** The index of the first key's ID. */
  idsAt: number
  count: number
  /** Undefined without BLOCK. */
  deadline?: number
  /** The index of the group's name, which the consumer's follows. */
  groupAt?: number
  claimIdle?: number
  noAck?: boolean
}

export function parseReadOptions(context: CommandContext): ReadOptions {
  const { args, command } = context
  const options: ReadOptions = { keys: [], idsAt: 0, count: Infinity }
  const needGroup = (option: string): void => {
    if (command.name === 'xreadgroup') return
    throw new CommandError(
      `ERR The ${option} option is only supported by XREADGROUP. You called XREAD instead.`,
    )
  }
  for (let at = 1; args.has(at); at++) {
    const keyword = args.keyword(at)
    if (keyword === 'NOACK') {
      needGroup(keyword)
      options.noAck = true
    } else if (!args.has(at + 1)) break
    else if (keyword === 'BLOCK') options.deadline = parseDeadline(context, ++at, 'ms')
    else if (keyword === 'COUNT') options.count = Math.max(args.integer(++at), 0) || Infinity
    else if (keyword === 'CLAIM') {
      needGroup(keyword)
      options.claimIdle = args.integer(++at, idleNotInteger)
      if (options.claimIdle < 0) throw idleNegative
    } else if (keyword === 'GROUP' && args.has(at + 2)) {
      needGroup(keyword)
      options.groupAt = at + 1
      at += 2
    } else if (keyword === 'STREAMS') {
      options.idsAt = (args.length + at + 1) / 2
      if (!Number.isInteger(options.idsAt)) throw unbalanced(command.name)
      options.keys = args.slice(at + 1, options.idsAt)
      return options
    } else break
  }
  throw syntaxError
}

function unbalanced(command: string): CommandError {
  const choices = command === 'xread' ? ", '+', or '$'" : " or '>'"
  return new CommandError(
    `ERR Unbalanced '${command}' list of streams: for each stream key an ID${choices} must be specified.`,
  )
}

/**
 * Replies with the streams that have something, or waits for one if BLOCK was given.
 * `offer` returns what writes a stream's entries, if it has any.
 */
export function serveStreams(
  { client, reply }: CommandContext,
  { keys, deadline }: ReadOptions,
  waking: Pick<Wait, 'wakesOnLoss' | 'retryAt'>,
  offer: (key: Bytes, index: number) => (() => void) | undefined,
): void {
  const serveEach = (): number => {
    let served = 0
    for (const [index, key] of keys.entries()) {
      const writeEntries = offer(key, index)
      if (!writeEntries) continue
      if (reply.protocol === 2) reply.array(2)
      reply.bulk(key)
      writeEntries()
      served++
    }
    return served
  }
  const serve = (): boolean => {
    const start = reply.length
    let served = 0
    reply.counted(reply.protocol === 2 ? 'array' : 'map', () => (served = serveEach()))
    if (served === 0) reply.truncate(start)
    return served > 0
  }
  const giveUp = (): void => reply.nullArray()
  if (deadline !== undefined)
    client.serveOrBlock({ keys, type: 'stream', deadline, serve, giveUp, ...waking })
  else if (!serve()) giveUp()
}
