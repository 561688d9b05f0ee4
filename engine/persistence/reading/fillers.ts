import type { Bytes } from '../../base/bytes'
import { parseInt64 } from '../../base/int64'
import type { HashTable } from '../../structures/hash-table'
import { NEVER, type HashValue, type TimedField } from '../../values/hash'
import type { SetValue } from '../../values/set'
import type { ScoredMember, SortedSetValue } from '../../values/sorted-set'
import type { IndexedScores } from '../../values/sorted-set/indexed-scores'
import { damaged } from './fault'

/** How a file holds a collection. Redis keeps a packed one packed, however long its members. */
type Layout = 'plain' | 'packed' | 'intset'

/** How many names are looked up side by side. */
export const BATCH_SIZE = 64

/** Holds entries back until it is clear which encoding Redis would give the collection, then builds that. */
abstract class Filler<Entry> {
  private held: Entry[] = []
  /** Once the collection is too large to be compact. Entries are then held only to go in by batches. */
  private table: HashTable | undefined = undefined

  constructor(private readonly mostCompact: number) {}

  add(entry: Entry): void {
    const count = this.held.push(entry)
    if (count > (this.table ? BATCH_SIZE - 1 : this.mostCompact) || !this.fits(entry)) this.spill()
  }

  finish(): void {
    const { held } = this
    if (this.table) return this.spill()
    if (!allDiffer(held.map((entry) => this.nameOf(entry)))) throw repeated()
    if (!this.compact(held)) this.spill()
  }

  protected abstract nameOf(entry: Entry): Bytes
  /** Whether a compact encoding can take it. */
  protected abstract fits(entry: Entry): boolean
  /** Returns whether a compact encoding took them all. */
  protected abstract compact(entries: Entry[]): boolean
  protected abstract expand(): HashTable
  /** Returns whether it is new. */
  protected abstract insert(entry: Entry): boolean

  private spill(): void {
    const { held } = this
    this.held = []
    this.table ??= this.expand()
    this.table.prefetch(held.map((entry) => this.nameOf(entry)))
    for (const entry of held) if (!this.insert(entry)) throw repeated()
  }
}

/** Up to so many names, comparing each pair is quicker than making strings of them. */
const FEW_NAMES = 24

export function allDiffer(names: Bytes[]): boolean {
  if (names.length > FEW_NAMES) return new Set(names.map(String)).size === names.length
  for (let i = 1; i < names.length; i++)
    for (let j = 0; j < i; j++) if (names[i]!.equals(names[j]!)) return false
  return true
}

function repeated(): Error {
  return damaged('a member or field occurs twice')
}

export class SetFiller extends Filler<Bytes> {
  constructor(
    private readonly set: SetValue,
    private readonly layout: Layout,
  ) {
    const { limits } = set.space
    super(limits[layout === 'packed' ? 'set-max-listpack-entries' : 'set-max-intset-entries'])
  }

  protected nameOf(member: Bytes): Bytes {
    return member
  }

  protected fits(member: Bytes): boolean {
    const isShort = member.length <= this.set.space.limits['set-max-listpack-value']
    return this.layout !== 'plain' || isShort || isInteger(member)
  }

  protected compact(members: Bytes[]): boolean {
    if (this.layout !== 'packed' && members.every(isInteger))
      members.forEach((member) => this.set.add(member))
    else if (members.length <= this.set.space.limits['set-max-listpack-entries']) this.set.loadPacked(members)
    else return false
    return true
  }

  protected expand(): HashTable {
    this.set.convertTo('hashtable')
    return this.set.structure as HashTable
  }

  protected insert(member: Bytes): boolean {
    return this.set.add(member)
  }
}

function isInteger(member: Bytes): boolean {
  return parseInt64(member) !== undefined
}

export class HashFiller extends Filler<TimedField> {
  constructor(
    private readonly hash: HashValue,
    private readonly layout: Layout,
    private readonly timed: boolean,
  ) {
    super(hash.space.limits['hash-max-listpack-entries'])
  }

  protected nameOf(entry: TimedField): Bytes {
    return entry[0]
  }

  protected fits(entry: TimedField): boolean {
    const longest = Math.max(entry[0].length, entry[1].length)
    return this.layout === 'packed' || longest <= this.hash.space.limits['hash-max-listpack-value']
  }

  protected compact(fields: TimedField[]): boolean {
    this.hash.loadPacked(fields, this.timed)
    return true
  }

  protected expand(): HashTable {
    this.hash.expectFields(Infinity)
    return this.hash.structure as HashTable
  }

  protected insert([field, value, expiry]: TimedField): boolean {
    const isNew = this.hash.set(field, value)
    if (expiry !== NEVER) this.hash.setExpiry(field, expiry)
    return isNew
  }
}

export class SortedSetFiller extends Filler<ScoredMember> {
  private scores!: IndexedScores

  constructor(
    private readonly set: SortedSetValue,
    private readonly layout: Layout,
    private readonly expectedCount = 0,
  ) {
    super(set.space.limits['zset-max-listpack-entries'])
  }

  protected nameOf(entry: ScoredMember): Bytes {
    return entry[0]
  }

  protected fits(entry: ScoredMember): boolean {
    return this.layout === 'packed' || entry[0].length <= this.set.space.limits['zset-max-listpack-value']
  }

  protected compact(members: ScoredMember[]): boolean {
    // Adding 0 turns -0 into 0, as Redis does when it packs a score.
    this.set.loadPacked(
      this.layout === 'packed' ? members : members.map(([member, score]) => [member, score + 0]),
    )
    return true
  }

  protected expand(): HashTable {
    this.set.expand()
    this.scores = this.set.structure as IndexedScores
    this.scores.table.reserve(this.expectedCount)
    return this.scores.table
  }

  protected insert(entry: ScoredMember): boolean {
    return this.scores.addNew(entry[0], entry[1])
  }
}
