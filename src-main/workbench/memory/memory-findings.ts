import { t } from '../../../language'
import type { Page, RowRange, ShownType } from '../../api/common'
import type { FolderEntry, MemoryReport, OverrunKey, SizedKey } from '../../api/memory'
import { shownType } from '../keys/describe-key'
import { Refusal } from '../refusal'
import { wrapBytes } from '../wrap-bytes'
import type { KeptKey } from './largest-keys'
import { byMemory, Tallies, type MemoryTally } from './memory-tally'
import type { Prefix } from './prefix-tree'

const mostEntries = 200
const mostNestedEntries = 40
/** The entries of a smaller folder would be too small to draw. */
const leastShareToNest = 1 / 50

/** A finished tally, as the window reads it. */
export class MemoryFindings {
  /** The largest keys, each under the nearest prefix that was kept. */
  private readonly keysUnder = new Map<Prefix, KeptKey[]>()

  constructor(private readonly tally: MemoryTally) {
    for (const kept of tally.largest.largestFirst) {
      const [prefix] = tally.prefixes.nearest(kept.key)
      const keys = this.keysUnder.get(prefix) ?? []
      if (keys.length < mostEntries) keys.push(kept)
      this.keysUnder.set(prefix, keys)
    }
  }

  get totals(): Omit<MemoryReport, 'takenAt' | 'isOutdated'> {
    const { prefixes, encodings, databases, expiries, overruns } = this.tally
    // The types of all modules are shown as one.
    const [types, byType] = [new Tallies<ShownType>(), new Map<ShownType, Tallies<string>>()]
    for (const [name, tallies] of encodings) {
      const type = shownType(name)
      const merged = byType.get(type) ?? new Tallies<string>()
      for (const [encoding, tally] of tallies) merged.add(encoding, tally)
      byType.set(type, merged)
      types.add(type, this.tally.types.get(name)!)
    }
    return {
      keys: prefixes.root.keys,
      memoryBytes: prefixes.root.memoryBytes,
      types: types.largestFirst.map(([type, tally]) => ({
        type,
        ...tally,
        encodings: byType.get(type)!.largestFirst.map(([encoding, each]) => ({ encoding, ...each })),
      })),
      databases: databases.largestFirst.map(([db, tally]) => ({ db, ...tally })),
      expiries: [...expiries].map(([span, tally]) => ({ span, ...tally })),
      overruns: overruns.offered,
    }
  }

  folder(path: Uint8Array): FolderEntry[] {
    const name = wrapBytes(path)
    const [prefix, length] = this.tally.prefixes.nearest(name)
    if (length < path.length) throw new Refusal('gone', t('No key has this prefix any longer.'))
    return this.entries(prefix, name.toString(), mostEntries, prefix.memoryBytes * leastShareToNest)
  }

  largestKeys(range: RowRange): Page<SizedKey> {
    return pageOf(this.tally.largest.largestFirst, range, toSizedKey)
  }

  overruns(range: RowRange): Page<OverrunKey> {
    const toRow = (kept: KeptKey): OverrunKey => ({ ...toSizedKey(kept), overrun: kept.overrun! })
    return pageOf(this.tally.overruns.largestFirst, range, toRow)
  }

  private entries(prefix: Prefix, path: string, most: number, nestFrom = Infinity): FolderEntry[] {
    const children = [...(prefix.children ?? [])].filter(([, { keys }]) => keys > 0).sort(byMemory)
    const folders = children.slice(0, most).map(([part, child]): FolderEntry => {
      const { keys, memoryBytes, type } = child
      return {
        kind: 'folder',
        path: new Uint8Array(Buffer.from(path + part, 'latin1')),
        keys,
        memoryBytes,
        type: type === null ? null : shownType(type),
        entries: memoryBytes >= nestFrom ? this.entries(child, path + part, mostNestedEntries) : undefined,
      }
    })
    const keys = (this.keysUnder.get(prefix) ?? []).map((kept): FolderEntry => ({
      kind: 'key',
      keys: 1,
      ...toSizedKey(kept),
    }))
    const listed = [...folders, ...keys].sort((a, b) => b.memoryBytes - a.memoryBytes).slice(0, most)
    const rest: FolderEntry = { kind: 'rest', keys: prefix.keys, memoryBytes: prefix.memoryBytes }
    for (const entry of listed) {
      rest.keys -= entry.keys
      rest.memoryBytes -= entry.memoryBytes
    }
    return rest.keys > 0 ? [...listed, rest] : listed
  }
}

function toSizedKey({ db, key, nameLength, type, encoding, memoryBytes }: KeptKey): SizedKey {
  const name = { head: new Uint8Array(key.view()), length: nameLength }
  return { db, name, type: shownType(type), encoding, memoryBytes }
}

function pageOf<Row>(
  keys: readonly KeptKey[],
  { start, count }: RowRange,
  toRow: (kept: KeptKey) => Row,
): Page<Row> {
  return { total: keys.length, start, rows: keys.slice(start, start + count).map(toRow) }
}
