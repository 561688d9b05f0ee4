import type { Bytes } from '../../base/bytes'
import type { Keyspace } from '../../keyspace/keyspace'
import { restoreValue } from '../../persistence/dump'
import { damaged } from '../../persistence/reading/fault'
import { quoteName, type Notices } from '../../persistence/reading/notices'
import { HashValue, LATEST_FIELD_EXPIRY } from '../../values/hash'
import { ListValue } from '../../values/list'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { StreamValue } from '../../values/stream'
import { compactString, StringValue } from '../../values/string'
import type { Value, ValueType } from '../../values/value'
import { createValue, destroyValue } from '../../values/value-types'
import type { JsonPart } from './json-part'
import { fillStream, setStreamCounters, STREAM_COUNTERS, STREAM_SECTIONS } from './read-stream'

const IDENTITY = ['db', 'key', 'type', 'part', 'more']

interface Collection {
  type: ValueType
  /** The properties that any of its lines can have, and those of the first line alone. */
  sections: string[]
  counters?: string[]
}

const COLLECTIONS = new Map<string, Collection>([
  ['list', { type: ListValue, sections: ['value'] }],
  ['set', { type: SetValue, sections: ['value'] }],
  ['zset', { type: SortedSetValue, sections: ['value'] }],
  ['hash', { type: HashValue, sections: ['value', 'fieldsExpireAt'] }],
  ['stream', { type: StreamValue, sections: STREAM_SECTIONS, counters: STREAM_COUNTERS }],
])

/** Makes one key from its lines. Until `finish` has returned, it must be given up with `abandon`. */
export class KeyBuilder {
  private readonly db: number
  private readonly key: Bytes
  private readonly type: string
  private readonly collection: Collection | undefined
  private readonly value: Value
  private parts = 0

  constructor(
    private readonly target: Keyspace,
    private readonly firstLine: JsonPart,
  ) {
    this.db = this.databaseOf(firstLine)
    this.key = firstLine.get('key').bytes()
    this.type = firstLine.get('type').text()
    this.collection = COLLECTIONS.get(this.type)
    this.value = this.collection
      ? createValue(target.space, this.key, this.collection.type)
      : this.createWhole()
  }

  /** Quoted. */
  get name(): string {
    return `${quoteName(this.key)}${this.db === 0 ? '' : ` in database ${this.db}`}`
  }

  /** Takes each line, the first too. Returns whether another must follow. */
  add(line: JsonPart): boolean {
    const part = line.get('part').ifGiven?.number() ?? 1
    if (part !== ++this.parts || (part > 1 && !this.isContinuedBy(line)))
      throw damaged(`part ${this.parts} of ${this.name} is missing`)
    if (!this.collection) return false
    const { sections, counters = [] } = this.collection
    line.only([...IDENTITY, ...sections, ...(part === 1 ? ['expiresAt', ...counters] : [])])
    if (part === 1 && this.type !== 'stream' && !line.has('value')) throw line.get('value').mustBe('given')
    fill(this.value, line)
    return line.get('more').flag()
  }

  finish(notices: Notices): void {
    const { key, value, firstLine } = this
    const expiry = firstLine.get('expiresAt').ifGiven?.integer()
    if (value instanceof StreamValue) setStreamCounters(value, firstLine)
    if (value.isEmpty) {
      notices.add('Collections with nothing in them were left out', this.name)
      return this.abandon()
    }
    const db = this.target.databases[this.db]!
    if (db.has(key)) notices.add('Keys that occur more than once have their last value', this.name)
    db.put(key, value, expiry, 'restore')
  }

  abandon(): void {
    destroyValue(this.value)
  }

  private databaseOf(line: JsonPart): number {
    return line.get('db').ifGiven?.number(0, this.target.databases.length - 1) ?? 0
  }

  private isContinuedBy(line: JsonPart): boolean {
    const isSameKey = this.databaseOf(line) === this.db && line.get('key').bytes().equals(this.key)
    return isSameKey && line.get('type').text() === this.type
  }

  private createWhole(): Value {
    const { firstLine: line, key } = this
    const { space } = this.target
    const contents = (name: string): Bytes =>
      line.only(['db', 'key', 'type', 'expiresAt', name]).get(name).bytes()
    if (this.type === 'string') {
      const content = compactString(contents('value'))
      const value = createValue(space, key, StringValue, StringValue.tailBytesFor(content))
      value.assign(content)
      return value
    }
    if (!line.has('dump')) throw line.get('type').mustBe(`string, ${[...COLLECTIONS.keys()].join(', ')}`)
    const value = restoreValue(contents('dump'), space, key, -Infinity)
    if (typeof value === 'string') throw damaged('"dump" is damaged, or is no payload of the DUMP command')
    return value
  }
}

function fill(value: Value, line: JsonPart): void {
  const contents = line.get('value')
  if (value instanceof StreamValue) fillStream(value, line)
  else if (value instanceof ListValue) for (const item of contents.items()) value.push('tail', [item.bytes()])
  else if (value instanceof SetValue) for (const member of contents.items()) value.add(member.bytes())
  else if (value instanceof SortedSetValue) fillSortedSet(value, contents)
  else if (value instanceof HashValue) fillHash(value, line)
}

function fillSortedSet(set: SortedSetValue, contents: JsonPart): void {
  for (const [member, part] of contents.pairs()) {
    const score = part.score()
    // A listpack would turn it into 0.
    if (Object.is(score, -0)) set.expand()
    set.add(member, score)
  }
}

function fillHash(hash: HashValue, line: JsonPart): void {
  for (const [field, text] of line.get('value').pairs()) hash.set(field, text.bytes())
  for (const [field, expiry] of line.get('fieldsExpireAt').pairs()) {
    if (!hash.has(field)) throw damaged(`the field ${quoteName(field)} has an expiry and no value`)
    hash.setExpiry(field, expiry.number(1, LATEST_FIELD_EXPIRY))
  }
}
