import { DATABASE_COUNT, Slices, type JobControl } from '../../../engine'
import type { KeyType } from '../../api/common'
import type { SearchMatch, SearchQuery, SearchTally } from '../../api/search'
import { SourceError, type Source } from '../../sources/source'
import { OpenKey } from '../editors/open-key'
import { isKeyType } from '../keys/describe-key'
import { scanKeys, typesOf } from '../keys/scan-keys'
import { Refusal } from '../refusal'
import { contentsOf } from './key-contents'
import { chunkBytes, TextFinder } from './text-finder'

export const mostMatches = 10_000
export const mostPerKey = 100
const keysPerStep = 200

type Found = Pick<SearchMatch, 'place' | 'excerpt'>

export function emptyTally(): SearchTally {
  return { searched: 0, matching: 0, crowded: 0, mostPerKey, opaque: 0 }
}

/** One search through the values of a source, and what it has found so far. */
export class ValueSearch {
  readonly matches: SearchMatch[] = []
  readonly tally = emptyTally()
  private readonly finder: TextFinder
  private readonly slices: Slices
  /** Counts the keys that a filter passes over too. */
  private passed = 0
  private total = 0

  constructor(
    private readonly source: Source,
    private readonly query: SearchQuery,
    control: JobControl,
  ) {
    this.finder = new TextFinder(query.text, query.matchCase)
    this.slices = new Slices(control, () => ({
      fraction: Math.min(1, this.passed / (this.total || 1)),
      keys: this.tally.searched,
    }))
  }

  async run(): Promise<'complete' | 'full'> {
    const { source, query } = this
    const databases = query.db === null ? Array.from({ length: DATABASE_COUNT }, (_, db) => db) : [query.db]
    const sizes = await Promise.all(databases.map(async (db) => Number(await source.run(db, ['DBSIZE']))))
    this.total = sizes.reduce((sum, size) => sum + size)
    for (const db of databases.filter((_, at) => sizes[at]! > 0)) {
      const scan = scanKeys(source, db, query.filter)
      while (!scan.isDone) {
        await this.pause()
        const keys = await scan.next(keysPerStep)
        for (const [at, type] of (await typesOf(source, db, keys)).entries()) {
          if (type && isKeyType(type)) await this.searchKey(db, keys[at]!, type)
          else if (type) this.tally.opaque++
          if (this.matches.length > mostMatches) {
            this.matches.length = mostMatches
            return 'full'
          }
        }
        this.passed += Math.max(keysPerStep, keys.length)
      }
    }
    return 'complete'
  }

  private async searchKey(db: number, name: Buffer, type: KeyType): Promise<void> {
    const { matches, tally } = this
    const found = await (
      type === 'string' ? this.searchString(db, name) : this.searchCollection(db, name, type)
    ).catch((error: unknown) => {
      if (hasChangedType(error)) return []
      throw error
    })
    tally.searched++
    if (found.length === 0) return
    if (matches.length < mostMatches) tally.matching++
    if (found.length > mostPerKey) tally.crowded++
    const key = new Uint8Array(name)
    for (const match of found.slice(0, mostPerKey))
      matches.push({ serial: matches.length, db, key, type, ...match })
  }

  private async searchString(db: number, name: Buffer): Promise<Found[]> {
    const found = await this.finder.findInParts(async (start, length) => {
      await this.pause()
      return (await this.source.run(db, ['GETRANGE', name, start, start + length - 1])) as Buffer
    })
    return found ? [{ place: { in: 'string', offset: found.offset }, excerpt: found.excerpt }] : []
  }

  /** Stops at one more than is kept. */
  private async searchCollection(db: number, name: Buffer, type: KeyType): Promise<Found[]> {
    const key = new OpenKey(this.source, db, name, type)
    const found: Found[] = []
    try {
      for await (const pieces of contentsOf(key)) {
        for (const [bytes, place] of pieces) {
          const excerpt =
            bytes.length > chunkBytes ? await this.searchLongPiece(bytes) : this.finder.findIn(bytes)
          if (excerpt && found.push({ place: place(), excerpt }) > mostPerKey) return found
        }
        await this.pause()
      }
      return found
    } finally {
      key.dispose()
    }
  }

  private async searchLongPiece(bytes: Buffer): Promise<Found['excerpt'] | undefined> {
    const found = await this.finder.findInParts(async (start, length) => {
      await this.pause()
      return bytes.subarray(start, start + length)
    })
    return found?.excerpt
  }

  private async pause(): Promise<void> {
    if (this.slices.isOver) await this.slices.next()
  }
}

function hasChangedType(error: unknown): boolean {
  if (error instanceof Refusal) return error.code === 'gone'
  return error instanceof SourceError && error.message.startsWith('WRONGTYPE')
}
