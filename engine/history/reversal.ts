import { Bytes } from '../base/bytes'
import type { Int64 } from '../base/int64'
import type { Keyspace } from '../keyspace/keyspace'
import type { Argument } from '../server/local-client'
import { isReversible, type Change, type KeyEdit, type Step } from './change'
import { Draft } from './draft'
import { reviveFields, shiftEdit } from './retiming'
import type { Words } from './step-commands'

export interface NamedKey {
  db: number
  key: Buffer
}

interface ReversalPlan {
  /** To run in one transaction, before anything else changes. They choose their databases with SELECT. */
  commands: Argument[][]
  /** All that the commands touch by name. */
  keys: NamedKey[]
  /** Those that are no longer as the changes left them. The commands overwrite what was done there since. */
  conflicts: NamedKey[]
}

/** Turns captured changes into the ordinary commands that take them back. Use it while the keyspace is free. */
export class Reversal {
  /** By the number that each database has at this point on the way back. */
  private readonly databases: { live: number; drafts: Map<string, Draft> }[]
  private readonly commands: Words[] = []
  private selected: number | undefined = undefined
  private readonly conflicts = new Map<string, NamedKey>()

  /** With `revives`, a key or a field whose time has passed comes back without an expiry, and not just to expire. */
  constructor(
    private readonly keyspace: Keyspace,
    private readonly revives = false,
  ) {
    keyspace.readClock()
    this.databases = keyspace.databases.map(({ index }) => ({
      live: index,
      drafts: new Map<string, Draft>(),
    }))
  }

  /** Newest first. Throws unless the change `isReversible`. */
  takeBack(change: Change): void {
    if (!isReversible(change)) throw new Error('Too little of this change was kept to take it back')
    if (change.scope === 'key') this.takeBackEdit(this.inPresentTime(change))
    else if (change.scope === 'database' && change.kind === 'swap') {
      const { databases } = this
      const { db, otherDb } = change
      this.commands.push(['SWAPDB', db, otherDb])
      ;[databases[db], databases[otherDb]] = [databases[otherDb]!, databases[db]!]
    }
  }

  /** Goes on as if there were no such key, whatever it holds. */
  discard(db: number, key: Bytes): void {
    this.draftOf(db, key).startOver(undefined)
  }

  /** Throws `TooLargeToRebuild`, as `takeBack` can. */
  plan(): ReversalPlan {
    const keys: NamedKey[] = []
    for (const [db, { drafts }] of this.databases.entries()) {
      for (const [name, draft] of drafts) {
        const key = Bytes.of(name)
        const { type, expiry } = draft
        keys.push({ db, key: key.view() })
        this.write(db, key, draft)
        if (type)
          this.add(
            db,
            expiry !== undefined && this.keepsExpiry(expiry) ? ['PEXPIREAT', key, expiry] : ['PERSIST', key],
          )
      }
    }
    const commands = this.commands.map((words) =>
      words.map((word) => (word instanceof Bytes ? word.copy().view() : word)),
    )
    return { commands, keys, conflicts: [...this.conflicts.values()] }
  }

  private inPresentTime(edit: KeyEdit): KeyEdit {
    const { space, clock, operation } = this.keyspace
    const shifted = shiftEdit(space, edit, clock.shifted)
    return this.revives ? reviveFields(space, shifted, operation.now) : shifted
  }

  private takeBackEdit({ db, key: { head: key }, before, after, steps }: KeyEdit): void {
    const draft = this.draftOf(db, key)
    const whole = steps.find(({ kind }) => kind === 'whole')
    const isOfType = draft.type === after?.type
    const setsExpiry = before !== undefined && before.expiry !== after?.expiry
    const standing =
      isOfType && after ? steps.toReversed().map((step) => step.kind === 'moved' || draft.holds(step)) : []
    if (!isOfType || standing.includes(false) || (setsExpiry && draft.expiry !== after?.expiry))
      this.conflict(db, key)
    if (steps[0]?.kind === 'moved') this.moveBack(db, key, steps[0])
    // A counter keeps its expiry, as other edits in place do.
    if (whole && isOfType && after && before && !setsExpiry && steps.length === 1)
      before = { ...before, expiry: draft.expiry }
    if (whole) return this.draftOf(db, key).startOver(before, whole)
    if (steps.length > 0) {
      const type = (before ?? after)?.type
      if (!before && (type === 'string' || type === 'stream')) return draft.startOver(undefined)
      if (draft.type !== type) draft.startOver(before)
      if (draft.type) for (const step of steps.toReversed()) draft.takeBack(step)
      // A collection goes with its last element, and not before: it may have gained others.
      if (!before && draft.length === 0 && !this.conflicts.has(idOf(db, key))) draft.startOver(undefined)
    }
    if (setsExpiry) draft.expiry = before!.expiry
  }

  private moveBack(db: number, key: Bytes, { name, at: sourceDb }: Step): void {
    const sourceKey = name!.head
    const [moved, source] = [this.draftOf(db, key), this.draftOf(sourceDb, sourceKey)]
    if (source.type) this.conflict(sourceDb, sourceKey)
    if (!moved.type) return
    this.write(db, key, moved)
    if (sourceDb !== db) this.add(sourceDb, ['DEL', sourceKey])
    this.add(db, sourceDb === db ? ['RENAME', key, sourceKey] : ['MOVE', key, sourceDb])
    this.databases[sourceDb]!.drafts.set(sourceKey.toString(), moved)
    this.databases[db]!.drafts.set(key.toString(), new Draft(this.keyspace.space, undefined, undefined))
  }

  private draftOf(db: number, key: Bytes): Draft {
    const { live, drafts } = this.databases[db]!
    let draft = drafts.get(key.toString())
    if (!draft) {
      const database = this.keyspace.databases[live]!
      const value = database.peek(key)
      drafts.set(
        key.toString(),
        (draft = new Draft(this.keyspace.space, value, value && database.expiryOf(value))),
      )
    }
    return draft
  }

  private conflict(db: number, key: Bytes): void {
    this.conflicts.set(idOf(db, key), { db, key: key.copy().view() })
  }

  private keepsExpiry(time: Int64): boolean {
    return !this.revives || time > this.keyspace.operation.now
  }

  private write(db: number, key: Bytes, draft: Draft): void {
    for (const words of draft.write(key, (time) => this.keepsExpiry(time))) this.add(db, words)
  }

  private add(db: number, words: Words): void {
    if (db !== this.selected) this.commands.push(['SELECT', (this.selected = db)])
    this.commands.push(words)
  }
}

function idOf(db: number, key: Bytes): string {
  return `${db}:${key.toString()}`
}
