import { Bytes } from '../base/bytes'
import type { Database } from '../keyspace/database'
import type { Work } from '../persistence/work'
import { Output } from '../persistence/writing/output'
import { quoteInline } from '../protocol/inline'
import { RequestParser } from '../protocol/request-parser'
import { commandRecords } from './commands/writer'
import { writeKeyLines } from './json-lines/writer'

const NEEDS_NO_QUOTES = /^[\w.:@/+-]+$/
/** RESP spends up to 7 bytes on a word that takes 2 on a line. */
const RESP_OVERHEAD = 4

/**
 * A key that exists, as the lines that redis-cli would replay or as one line of JSON Lines.
 * Undefined if that is longer than `limit` bytes.
 */
export function keyAsText(
  database: Database,
  key: Bytes,
  format: 'commands' | 'json',
  limit: number,
): string | undefined {
  const value = database.peek(key)!
  const record = { db: database.index, key, value, expiry: database.expiryOf(value) }
  const output = new Output()
  const written =
    format === 'json'
      ? writeUpTo(limit, output, writeKeyLines(output, record, limit))
      : writeUpTo(limit * RESP_OVERHEAD, output, commandRecords.writeKey(output, record))
  const text = written && (format === 'json' ? written.toString() : toLines(written))
  return text && text.length <= limit ? text : undefined
}

function writeUpTo(limit: number, output: Output, work: Work): Buffer | undefined {
  while (!work.next().done && output.length <= limit);
  work.return()
  return output.length <= limit ? Buffer.concat(output.take().map((chunk) => chunk.view())) : undefined
}

function toLines(resp: Buffer): string {
  const parser = new RequestParser({ maxArguments: Infinity, maxBulkLength: Infinity })
  parser.feed(Bytes.wrap(resp))
  const spell = (word: string): string => (NEEDS_NO_QUOTES.test(word) ? word : quoteInline(word))
  let lines = ''
  for (let words = parser.next(); words; words = parser.next())
    lines += `${words.map(String).map(spell).join(' ')}\n`
  return lines
}
