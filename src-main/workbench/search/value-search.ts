import { createHash } from 'node:crypto'
import { Slices, type JobControl } from '../../../engine'
import type { KeyType } from '../../api/common'
import type { SearchMatch, SearchQuery, SearchTally } from '../../api/search'
import type { Source } from '../../sources/source'
import { isDenial, readAllowed } from '../browsing/abilities'
import { Pace } from '../browsing/pace'
import { OpenKey } from '../editors/open-key'
import { isKeyType, isWrongType } from '../keys/describe-key'
import { testOf } from '../keys/key-filter'
import { countKeys, scanKeys, typesOf, type KeyScan } from '../keys/scan-keys'
import { Refusal } from '../refusal'
import { contentsOf, readingCommands } from './key-contents'
import { siftedScan } from './sifted-scan'
import { chunkBytes, TextFinder } from './text-finder'

export const mostMatches = 10_000
export const mostPerKey = 100
const keysPerStep = 500
/** So many keys of a server share each round trip. */
const keysAtOnce = 25
/** All of a step's strings that are no longer than this do. */
const shortString = 4096

type TypedKey = { name: Buffer; type: KeyType }
type Found = Pick<SearchMatch, 'place' | 'excerpt'>

export function emptyTally(): SearchTally {
  return { searched: 0, matching: 0, crowded: 0, mostPerKey, opaque: 0, unreadable: 0 }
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
  /** A server's scan may return a key twice. */
  private readonly matched = new Set<string>()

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
    const { databases, total } = await countKeys(source, query.db)
    this.total = total
    const pace = new Pace(source)
    for (const db of databases) {
      const scan = this.scan(db)
      while (!scan.isDone) {
        await this.pause()
        const names = await pace.step(() => scan.next(keysPerStep))
        const types = await typesOf(source, db, names)
        const keys = types.flatMap((type, at) => (type && isKeyType(type) ? { name: names[at]!, type } : []))
        this.tally.opaque += types.filter(Boolean).length - keys.length
        if (source.server) this.tally.unreadable += types.filter((type) => !type).length
        for (const some of await this.inGroups(db, keys)) {
          const found = await pace.step(() =>
            Promise.all(some.map(({ name, type }) => this.searchKey(db, name, type))),
          )
          some.forEach(({ name, type }, at) => this.record(db, name, type, found[at]!))
          if (this.matches.length > mostMatches) {
            this.matches.length = mostMatches
            return 'full'
          }
        }
        this.passed += Math.max(keysPerStep, names.length)
      }
    }
    return 'complete'
  }

  /** Where the keys are in this process, a short string without the text is dealt with on the way. */
  private scan(db: number): KeyScan {
    const { source, query, finder, tally } = this
    const passes = testOf(query.filter)
    if (!source.keyspace || !passes) return scanKeys(source, db, query.filter)
    return siftedScan(source.keyspace, db, (key) => {
      if (key.hasExpired || !passes(key)) return false
      const { text } = key
      if (!text || text.length > shortString || finder.occursIn(text)) return true
      tally.searched++
      return false
    })
  }

  /** The keys of a group are searched side by side. */
  private async inGroups(db: number, keys: TypedKey[]): Promise<TypedKey[][]> {
    if (!this.source.server) return keys.map((key) => [key])
    const strings = keys.filter(({ type }) => type === 'string')
    const commands = strings.map(({ name }) => ['STRLEN', name])
    const lengths = await readAllowed(this.source, db, commands).catch((error: unknown) => {
      if (isWrongType(error)) return []
      throw error
    })
    const short = new Set(strings.filter((_, at) => Number(lengths[at]) <= shortString))
    const others = keys.filter((key) => !short.has(key))
    const groups = Array.from({ length: Math.ceil(others.length / keysAtOnce) }, () =>
      others.splice(0, keysAtOnce),
    )
    return [[...short], ...groups]
  }

  /** Null for a key that the user may not read. */
  private searchKey(db: number, name: Buffer, type: KeyType): Promise<Found[] | null> {
    const search = type === 'string' ? this.searchString(db, name) : this.searchCollection(db, name, type)
    return search.catch((error: unknown) => {
      if (isWrongType(error) || (error instanceof Refusal && error.code === 'gone')) return []
      const isRefused = error instanceof Refusal && error.code === 'refused'
      if (isRefused || readingCommands[type].some((command) => isDenial(this.source, [command], error)))
        return null
      throw error
    })
  }

  private record(db: number, name: Buffer, type: KeyType, found: Found[] | null): void {
    const { matches, tally, matched } = this
    tally[found ? 'searched' : 'unreadable']++
    if (!found?.length) return
    const identity = `${db}/${createHash('sha256').update(name).digest('base64')}`
    if (matched.has(identity)) return
    matched.add(identity)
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
