import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { StringValue } from '../../values/string'
import type { Args } from '../args'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { CommandDefinition } from '../table/command'
import { keyRange } from '../table/key-specs'

/** Redis limits the work by what its table of lengths would take, at this size for each pair of positions. */
const BYTES_PER_CELL = 4

export const lcsCommand: CommandDefinition = {
  syntax: 'LCS key1 key2 [LEN] [IDX] [MINMATCHLEN min-match-len] [WITHMATCHLEN]',
  summary: 'Find the longest subsequence that two strings share.',
  flags: ['readonly'],
  keys: [keyRange(1, 2)],
  run: lcs,
}

/** A stretch of the subsequence that is unbroken in both strings. */
interface Run {
  inFirst: number
  inSecond: number
  length: number
}

function lcs({ db, args, reply, limits }: CommandContext): void {
  const [first, second] = [db.readAny(args.at(1)), db.readAny(args.at(2))].map((value) => {
    if (value instanceof StringValue) return value.bytes
    if (value) throw new CommandError('ERR The specified keys must contain string values')
    return Bytes.empty
  }) as [Bytes, Bytes]
  const { flags, shortest } = parseOptions(args)
  if ((first.length + 1) * (second.length + 1) * BYTES_PER_CELL > limits['proto-max-bulk-len']) {
    throw new CommandError('ERR Insufficient memory, transient memory for LCS exceeds proto-max-bulk-len')
  }
  const runs = commonRuns(first, second)
  const len = runs.reduce((sum, run) => sum + run.length, 0)
  if (flags.has('LEN')) reply.integer(len)
  else if (flags.has('IDX')) {
    const matches = runs
      .filter(({ length }) => length >= shortest)
      .map(({ inFirst, inSecond, length }) => [
        [inFirst, inFirst + length - 1],
        [inSecond, inSecond + length - 1],
        ...(flags.has('WITHMATCHLEN') ? [length] : []),
      ])
    reply.tree({ matches, len })
  } else {
    const parts = runs.reverse().map(({ inFirst, length }) => first.slice(inFirst, inFirst + length).view())
    reply.bulk(Bytes.wrap(Buffer.concat(parts)))
  }
}

function parseOptions(args: Args): { flags: Set<string>; shortest: number } {
  const flags = new Set<string>()
  let shortest = 0
  for (let i = 3; args.has(i); i++) {
    const option = args.keyword(i)
    if (option === 'MINMATCHLEN' && args.has(i + 1)) shortest = args.integer(++i)
    else if (['LEN', 'IDX', 'WITHMATCHLEN'].includes(option)) flags.add(option)
    else throw syntaxError
  }
  if (flags.has('LEN') && flags.has('IDX')) {
    throw new CommandError('ERR If you want both the length and indexes, please just use IDX.')
  }
  return { flags, shortest }
}

/** The last run comes first. */
function commonRuns(first: Bytes, second: Bytes): Run[] {
  const dropsFirst = chooseDrops(first, second)
  const runs: Run[] = []
  for (let i = first.length - 1, j = second.length - 1; i >= 0 && j >= 0;) {
    let length = 0
    for (; i >= 0 && j >= 0 && first.at(i) === second.at(j); i--, j--) length++
    if (length > 0) runs.push({ inFirst: i + 1, inSecond: j + 1, length })
    else if (dropsFirst(i, j)) i--
    else j--
  }
  return runs
}

/**
 * For prefixes that end in different bytes, at `i` and `j`: whether it is the first's last byte that goes.
 * That is one bit for each pair, and only one row of lengths is kept. On a tie the second's goes, as in Redis.
 */
function chooseDrops(first: Bytes, second: Bytes): (i: number, j: number) => boolean {
  const { buffer, start, length: width } = second
  const bits = new Uint8Array(Math.ceil((first.length * width) / 8))
  const lengths = new Uint32Array(width)
  for (let i = 0, cell = 0; i < first.length; i++) {
    const byte = first.at(i)
    for (let j = 0, left = 0, diagonal = 0; j < width; j++, cell++) {
      const above = lengths[j]!
      if (byte === buffer[start + j]) left = diagonal + 1
      else if (above > left) {
        left = above
        bits[Math.floor(cell / 8)]! |= 1 << (cell & 7)
      }
      lengths[j] = left
      diagonal = above
    }
  }
  return (i, j) => {
    const cell = i * width + j
    return ((bits[Math.floor(cell / 8)]! >> (cell & 7)) & 1) === 1
  }
}
