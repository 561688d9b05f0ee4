import type { Bytes } from '../../base/bytes'
import { NO_BLOCK, type Block } from '../../memory/heap'
import { HashTable } from '../hash-table'
import { Records } from '../records'
import type { Footprint } from './footprint'
import { ID_WORDS, StreamId } from './id'

// A token's record is named by the token, and holds the next newer record and the entry's ID.
const NEWER_WORD = 1
const ID_WORD = 2
const SWEEP_INTERVAL_MS = 1000

/** The tokens of one producer, in the order they came. */
class Tokens {
  readonly table: HashTable
  oldest = NO_BLOCK
  newest = NO_BLOCK

  constructor(records: Records) {
    this.table = new HashTable(records)
  }
}

/** Remembers which entry each producer added under which token, so that a retry adds nothing. */
export class Producers {
  /** Tokens ever remembered. */
  added = 0
  /** Retries ever recognized. */
  duplicates = 0
  tokenCount = 0
  private readonly records: Records
  private readonly byName = new Map<string, Tokens>()
  private sweptAt = -Infinity

  constructor(
    private readonly footprint: Footprint,
    /** How long a token is kept, counted from the time in its entry's ID. */
    public seconds: number,
    /** How many tokens are kept for each producer. */
    public maxTokens: number,
  ) {
    this.records = new Records(footprint.heap, ID_WORD + ID_WORDS)
  }

  get size(): number {
    return this.byName.size
  }

  get names(): string[] {
    return [...this.byName.keys()].sort()
  }

  /** From the oldest on. */
  *tokensOf(producer: string): Generator<[token: Bytes, id: StreamId], void> {
    let record = this.byName.get(producer)?.oldest ?? NO_BLOCK
    for (; record !== NO_BLOCK; record = this.records.heap.link(record, NEWER_WORD)) {
      yield [this.records.name(record), this.idOf(record)]
    }
  }

  find(producer: string, token: Bytes): StreamId | undefined {
    const record = this.byName.get(producer)?.table.find(token) ?? NO_BLOCK
    return record === NO_BLOCK ? undefined : this.idOf(record)
  }

  /** The token must be new to the producer. */
  remember(producer: string, token: Bytes, id: StreamId): void {
    const { records } = this
    const tokens = this.byName.get(producer) ?? this.addProducer(producer)
    this.footprint.measure(() => {
      const record = records.create(token)
      id.store(records.heap, record, ID_WORD)
      tokens.table.add(record)
      if (tokens.oldest === NO_BLOCK) tokens.oldest = record
      else records.heap.setWord(tokens.newest, NEWER_WORD, record)
      tokens.newest = record
    })
    this.tokenCount++
    this.added++
    this.forgetWhile(producer, tokens, () => tokens.table.size > this.maxTokens)
  }

  /** Looks at every producer, so it acts at most once a second. */
  forgetExpired(now: number): void {
    if (Math.abs(now - this.sweptAt) < SWEEP_INTERVAL_MS) return
    this.sweptAt = now
    for (const [producer, tokens] of this.byName) {
      this.forgetWhile(producer, tokens, () => this.idOf(tokens.oldest).ms <= now - this.seconds * 1000)
    }
  }

  /** Forgets a token that is known, and the producer's older ones. */
  forgetThrough(producer: string, token: Bytes): void {
    const tokens = this.byName.get(producer)!
    this.forgetWhile(producer, tokens, () => tokens.table.find(token) !== NO_BLOCK)
  }

  forgetAll(): void {
    for (const [producer, tokens] of this.byName) this.forgetWhile(producer, tokens, () => true)
  }

  /** Fills a new one. */
  copyFrom(source: Producers): void {
    this.seconds = source.seconds
    this.maxTokens = source.maxTokens
    for (const producer of source.byName.keys()) {
      for (const [token, id] of source.tokensOf(producer)) this.remember(producer, token, id)
    }
    this.added = source.added
    this.duplicates = source.duplicates
  }

  private idOf(record: Block): StreamId {
    return StreamId.load(this.records.heap, record, ID_WORD)
  }

  private addProducer(name: string): Tokens {
    const tokens = new Tokens(this.records)
    this.byName.set(name, tokens)
    this.footprint.bytes += name.length
    return tokens
  }

  /** Oldest first. A producer goes with its last token. */
  private forgetWhile(producer: string, tokens: Tokens, isDue: () => boolean): void {
    const { heap } = this.records
    this.footprint.measure(() => {
      for (; tokens.oldest !== NO_BLOCK && isDue(); this.tokenCount--) {
        const record = tokens.table.remove(this.records.name(tokens.oldest))
        tokens.oldest = heap.link(record, NEWER_WORD)
        heap.free(record)
      }
    })
    if (tokens.oldest !== NO_BLOCK) return
    this.byName.delete(producer)
    this.footprint.bytes -= producer.length
  }
}
