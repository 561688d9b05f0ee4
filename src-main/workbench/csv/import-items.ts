import { setImmediate as yieldToApps } from 'node:timers/promises'
import { processMemory, type Argument } from '../../../engine'
import { t } from '../../../language'
import type { CsvEffect, CsvImport, CsvType } from '../../api/csv'
import type { Command, Source } from '../../sources/source'
import { conflict } from '../editors/open-key'
import { lengthCommand } from '../keys/describe-key'
import { keepingExpiry } from '../keys/kept-expiry'
import { timeOf } from '../keys/key-edits'
import { Refusal } from '../refusal'
import type { FileItems, Item } from './read-items'

const itemsPerCommand = 1000
const attempts = 5
const mostItemsOnServer = 200_000

const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1')

const adding: Record<CsvType, { command: string; words(item: Item): Argument[] }> = {
  hash: { command: 'HSET', words: ({ name, value }) => [bytesOf(name), bytesOf(value)] },
  list: { command: 'RPUSH', words: ({ name }) => [bytesOf(name)] },
  set: { command: 'SADD', words: ({ name }) => [bytesOf(name)] },
  zset: { command: 'ZADD', words: ({ name, value }) => [value, bytesOf(name)] },
}

/** The items of a file, on their way into one key. */
export class ItemImport {
  constructor(
    private readonly source: Source,
    private readonly target: Pick<CsvImport, 'db' | 'key' | 'type' | 'replace'>,
    private readonly file: FileItems,
    private readonly signal: AbortSignal | undefined,
  ) {}

  async rehearse(): Promise<CsvEffect> {
    const { db, key, type } = this.target
    const items = await this.unexpiredItems()
    const held = await this.heldLength()
    this.expectServerCanTake(items)
    let overlapping = 0
    for await (const batch of this.batchesOf(held > 0 && type !== 'list' ? items : [])) {
      const names = batch.map(({ name }) => bytesOf(name))
      const asking = { hash: 'HEXISTS', set: 'SISMEMBER', zset: 'ZSCORE', list: '' }[type]
      const answers = await this.source.runAll(
        db,
        names.map((name) => [asking, key, name]),
      )
      overlapping += answers.filter(Boolean).length
    }
    const expired = this.file.items.length - items.length
    const { repeated, totalLine } = this.file
    return { items: items.length, repeated, totalLine, expired, held, overlapping }
  }

  /** In one transaction. A key whose contents are replaced keeps its expiry. */
  async write(): Promise<void> {
    const { source } = this
    const { db, key, type, replace } = this.target
    const writes: Command[] = []
    for await (const batch of this.batchesOf(await this.unexpiredItems())) {
      writes.push([adding[type].command, key, ...batch.flatMap((item) => adding[type].words(item))])
      for (const { name, expiry } of batch) {
        if (expiry !== null)
          writes.push(['HPEXPIREAT', key, expiry + this.clockLead, 'FIELDS', 1, bytesOf(name)])
      }
    }
    for (let attempt = 0; attempt < attempts; attempt++) {
      const written = await source.transact(db, [key], async () => {
        await this.heldLength()
        if (!replace) return writes
        return [['UNLINK', key], ...writes, ...(await keepingExpiry(source, db, key))]
      })
      if (written) return
    }
    throw conflict(t('The key is being written too fast to import into safely.'))
  }

  private expectServerCanTake(items: Item[]): void {
    const reason = items.some(({ expiry }) => expiry !== null) && this.source.lacks?.('HPEXPIREAT')
    if (reason)
      throw new Refusal('refused', t('{reason} Import the fields without the expiry column.', { reason }))
    if (!this.source.server || items.length <= mostItemsOnServer) return
    throw new Refusal(
      'refused',
      t(
        'An import is one transaction, and one of over 200,000 items would hold up the server. Split the file.',
      ),
    )
  }

  /** The file's times are real, and the store's clock may have been moved. */
  private get clockLead(): number {
    return this.source.keyspace?.clock.lead ?? 0
  }

  private async unexpiredItems(): Promise<Item[]> {
    const now = (await timeOf(this.source, this.target.db)) - this.clockLead
    const items = this.file.items.filter(({ expiry }) => expiry === null || expiry > now)
    if (items.length > 0) return items
    throw new Refusal('invalid', t('Every field has expired. Import them without the expiry column.'))
  }

  /** Refuses a key of another type. */
  private async heldLength(): Promise<number> {
    const { db, key, type } = this.target
    const held = ((await this.source.run(db, ['TYPE', key])) as Buffer).toString()
    if (held === 'none') return 0
    if (held === type) return Number(await this.source.run(db, lengthCommand(type, key)))
    throw new Refusal('exists', t('That key is a {type}. Choose another name or type.', { type: held }))
  }

  private async *batchesOf(items: Item[]): AsyncGenerator<Item[]> {
    for (let first = 0; first < items.length; first += itemsPerCommand) {
      yield items.slice(first, first + itemsPerCommand)
      processMemory.expectRoom('file')
      await yieldToApps()
      this.signal?.throwIfAborted()
    }
  }
}
