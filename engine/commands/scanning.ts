import type { Bytes } from '../base/bytes'
import { CommandError } from '../base/command-error'
import { matchesGlob } from '../base/glob'
import type { ReplyWriter } from '../protocol/reply-writer'
import type { Args } from './args'
import { syntaxError } from './errors'

// What SCAN, HSCAN, SSCAN and ZSCAN share.

const invalidCursor = new CommandError('ERR invalid cursor')
const misplacedNoValues = new CommandError('ERR NOVALUES option can only be used in HSCAN')

interface ScanOptions {
  count: number
  matches(name: Bytes): boolean
  /** In upper case. */
  type: string | undefined
  noValues: boolean
}

/** Any unsigned 64-bit number is a cursor, though ours have only 32 bits. */
export function parseCursor(args: Args, index: number): number {
  const text = args.at(index).excerpt(64)
  if (!/^(\s*\+?\d+)$/.test(text) || BigInt(text) >= 2n ** 64n) throw invalidCursor
  return Number(BigInt.asUintN(32, BigInt(text)))
}

export function parseScanOptions(args: Args, from: number, extra?: 'TYPE' | 'NOVALUES'): ScanOptions {
  const options: ScanOptions = { count: 10, matches: () => true, type: undefined, noValues: false }
  for (let i = from; args.has(i); i++) {
    const option = args.keyword(i)
    if (option === 'NOVALUES') {
      if (extra !== option) throw misplacedNoValues
      options.noValues = true
    } else if (!args.has(++i)) throw syntaxError
    else if (option === 'COUNT') {
      options.count = args.integer(i)
      if (options.count < 1) throw syntaxError
    } else if (option === 'MATCH') {
      const pattern = args.at(i)
      options.matches = (name) => matchesGlob(pattern, name)
    } else if (option === 'TYPE' && extra === option) options.type = args.keyword(i)
    else throw syntaxError
  }
  return options
}

export function replyScanPage(reply: ReplyWriter, cursor: number, items: readonly Bytes[]): void {
  reply.array(2)
  reply.text(String(cursor))
  reply.bulks(items)
}
