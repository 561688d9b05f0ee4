import { createHash } from 'node:crypto'
import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { StreamValue } from '../../values/stream'
import type { CommandContext } from '../context'
import { noSuchKey, syntaxError } from '../errors'
import { parseId } from './ids'

const TOKEN_BYTES = 16
const SETTINGS = new Map([
  ['IDMP-DURATION', { max: 86_400, unit: 'seconds' }],
  ['IDMP-MAXSIZE', { max: 10_000, unit: 'entries' }],
])

const noSettings = new CommandError('ERR At least one parameter must be specified')
const emptyProducer = new CommandError('ERR producer ID must be non-empty')
const emptyToken = new CommandError('ERR idempotent ID must be non-empty')
const noSuchEntry = new CommandError('ERR No such message in stream')
const tokenTaken = new CommandError('ERR IID already exists for this producer with a different stream ID')

/** The same for the same pairs in any order. */
export function contentToken(fields: readonly Bytes[]): Bytes {
  const pairs = fields.flatMap((name, index) =>
    index % 2 === 0 ? [{ name, value: fields[index + 1]! }] : [],
  )
  pairs.sort((a, b) => a.name.compare(b.name) || a.value.compare(b.value))
  const hash = createHash('sha256')
  for (const { name, value } of pairs) {
    hash.update(`${name.length},${value.length},`).update(name.view()).update(value.view())
  }
  return Bytes.wrap(hash.digest()).slice(0, TOKEN_BYTES)
}

export function xcfgset({ db, args, reply }: CommandContext): void {
  const value = db.write(args.at(1), StreamValue)
  if (!value) throw noSuchKey
  const given = new Map<string, number>()
  for (let at = 2; args.has(at); at += 2) {
    const name = args.keyword(at)
    const setting = SETTINGS.get(name)
    if (!setting || !args.has(at + 1)) throw syntaxError
    if (given.has(name)) throw new CommandError(`ERR ${name} specified multiple times`)
    const number = args.integer(at + 1)
    if (number < 1 || number > setting.max) {
      throw new CommandError(`ERR ${name} must be between 1 and ${setting.max} ${setting.unit}`)
    }
    given.set(name, number)
  }
  if (given.size === 0) throw noSettings
  const { seconds, maxTokens } = value.stream.producers
  value.limitTokens(given.get('IDMP-DURATION') ?? seconds, given.get('IDMP-MAXSIZE') ?? maxTokens)
  reply.ok()
}

export function xidmprecord({ db, args, reply, now, keyspace }: CommandContext): void {
  const producer = args.at(2).toString()
  const token = args.at(3)
  const id = parseId(args.at(4))
  if (producer === '') throw emptyProducer
  if (token.length === 0) throw emptyToken
  const value = db.write(args.at(1), StreamValue)
  if (!value) throw noSuchKey
  if (!value.stream.log.find(id)) throw noSuchEntry
  const earlier = value.recall(producer, token, now)
  if (!earlier) value.remember(producer, token, id)
  else if (!earlier.equals(id)) {
    if (!keyspace.keepsExpired) throw tokenTaken
    // In a log, a token that comes a second time had expired in between.
    value.stream.producers.forgetThrough(producer, token)
    value.remember(producer, token, id)
  }
  reply.ok()
}
