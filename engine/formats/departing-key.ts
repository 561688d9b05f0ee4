import { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import { runInSlices, whileUnchanged } from '../comparing/guarded-work'
import { standingOf } from '../comparing/key-payload'
import type { Keyspace } from '../keyspace/keyspace'
import { withFooter } from '../persistence/dump'
import type { Target } from '../persistence/targets'
import { Slices, type JobControl, type Work } from '../persistence/work'
import { hasDisputedElement } from '../persistence/writing/disputed-elements'
import { Output } from '../persistence/writing/output'
import { writeValue } from '../persistence/writing/values'
import { RequestParser } from '../protocol/request-parser'
import { OpaqueValue } from '../values/opaque'
import { StreamValue } from '../values/stream'
import { StringValue } from '../values/string'
import type { Value } from '../values/value'
import { writeLongCommand } from './commands/command-output'
import { writeContents } from './commands/writer'

/** A server is kept from its apps while it loads a payload, so a value that takes more goes by commands. */
const MOST_AT_ONCE = 256 * 1024

interface DepartureTerms extends Pick<JobControl, 'signal'> {
  target: Target
  /** Takes the keyspace's times to the server's. */
  timeShift: number
  /** By the keyspace's clock. */
  now: number
  mayRestore: boolean
  /** The name that commands build the value under. */
  draftName(): Buffer
}

/** A key as it was at one moment, in a form that a server takes. The expiry is by the server's clock. */
export type Departure = { expiry: Int64 | undefined; bytes: number } & (
  | { payload: Buffer; isOpaque: boolean }
  | { text: Buffer }
  | { draft: Buffer; commands: Iterable<Buffer[]>; hasConsumers: boolean }
)

/** Undefined if the key has gone, or its time has passed. A write to it meanwhile waits for the rest. */
export function departureOf(
  keyspace: Keyspace,
  db: number,
  key: Bytes,
  terms: DepartureTerms,
): Promise<Departure | undefined> {
  const slices = new Slices({ signal: terms.signal }, () => ({ fraction: 0, keys: 0 }))
  return runInSlices([keyspace], slices, whileUnchanged([keyspace], db, key, pack(keyspace, db, key, terms)))
}

function* pack(
  keyspace: Keyspace,
  db: number,
  key: Bytes,
  terms: DepartureTerms,
): Work<Departure | undefined> {
  const database = keyspace.databases[db]!
  if (standingOf(database, key, terms.now) !== 'alive') return undefined
  const value = database.peek(key)!
  const output = new Output(terms.target, terms.timeShift)
  const stated = database.expiryOf(value)
  const expiry = stated === undefined ? stated : output.deadline(stated)
  const bytes = value.memoryBytes
  const isSmall = bytes <= MOST_AT_ONCE
  const isOpaque = value instanceof OpaqueValue
  if (isSmall && value instanceof StringValue) return { expiry, bytes, text: Buffer.from(value.bytes.view()) }
  if (isOpaque || (isSmall && terms.mayRestore && !isDisputed(value))) {
    yield* writeValue(output, value)
    return { expiry, bytes, isOpaque, payload: withFooter(output).view() }
  }
  const draft = terms.draftName()
  const name = Bytes.wrap(draft)
  yield* value instanceof StringValue
    ? writeString(output, name, value.bytes)
    : writeContents(output, name, value)
  const hasConsumers =
    value instanceof StreamValue && value.stream.groups.some((group) => group.consumerCount > 0)
  return { expiry, bytes, draft, hasConsumers, commands: commandsIn(output.take()) }
}

/** In the wrong one of its two forms, such a stream crashes the server that reads it. Commands have only one. */
function isDisputed(value: Value): boolean {
  return value instanceof StreamValue && [...value.stream.log.nodes()].some(hasDisputedElement)
}

function* writeString(output: Output, key: Bytes, bytes: Bytes): Work {
  for (let from = 0; from === 0 || from < bytes.length; from += MOST_AT_ONCE)
    yield* writeLongCommand(output, [
      'APPEND',
      key,
      bytes.slice(from, Math.min(from + MOST_AT_ONCE, bytes.length)),
    ])
}

function* commandsIn(chunks: Bytes[]): Generator<Buffer[]> {
  const parser = new RequestParser({ maxArguments: Infinity, maxBulkLength: Infinity })
  for (let chunk = chunks.shift(); chunk; chunk = chunks.shift()) {
    parser.feed(chunk)
    for (let words = parser.next(); words; words = parser.next())
      yield words.map((word) => Buffer.from(word.view()))
  }
}
