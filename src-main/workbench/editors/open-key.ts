import { createHash, randomUUID } from 'node:crypto'
import { Bytes, lookInside, type Argument, type Dispose, type Inside } from '../../../engine'
import { t } from '../../../language'
import type { KeyRef, KeyType } from '../../api/common'
import type { editorMethods } from '../../api/editors'
import type { Answer, Command, Source } from '../../sources/source'
import { isDenial, readAllowed, sizeCommand } from '../browsing/abilities'
import { newsOf } from '../browsing/news'
import type { Handlers } from '../handlers'
import { isWrongType, lengthCommand } from '../keys/describe-key'
import { PerWindow } from '../per-window'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'

/** Changes after which every element of a list still has its index. */
const keepsIndexes = new Set(['rpush', 'rpop', 'lset', 'expire', 'persist'])
/** The same, with indexes counted from the tail. */
const keepsTail = new Set(['lpush', 'lpop', 'lset', 'expire', 'persist'])

const batchBytes = 4 << 20
const largestBatch = 256
/** A server is held up for less at a time, and yet takes more in a step, since each costs a round trip. */
const serverBatchBytes = 1 << 20
const largestServerBatch = 1000
/** Where a server will not tell how large a key is. */
const blindBatch = 100
/** No command reads a part of an element. */
export const largestServerElement = 64 << 20
const editAttempts = 5

export interface Size {
  length: number
  /** How many elements to read with one command, so that long ones do not hold up the store. */
  batch: number
}

export type OpenKeyOf = (ref: KeyRef, type: KeyType, window: WindowSession) => OpenKey

/** The answers to the editors' calls whose names match, as in `EditorHandlers<`hash.${string}`>`. */
export type EditorHandlers<Names extends string> = Pick<
  Handlers<typeof editorMethods>,
  Extract<keyof typeof editorMethods, Names>
>

/** Keeps the last key that each window asked about. */
export function keyOpener(sources: Sources): OpenKeyOf {
  const keys = new PerWindow<OpenKey>()
  return (ref, type, window) => {
    const source = sources.get(ref.source)
    const last = keys.get(window)
    if (last?.is(source, ref, type)) return last
    const key = new OpenKey(source, ref.db, Buffer.from(ref.key), type)
    keys.set(window, key)
    return key
  }
}

/** The key in a window's editor: how to read and edit it, and what has been learnt of it. */
export class OpenKey {
  readonly dispose: Dispose
  private readonly token = randomUUID()
  private readonly indexes = new Map<string, { query: string; index: unknown }>()
  private writes = 0
  private shifts = 0
  private tailShifts = 0
  private entryDeletions = 0
  private replacements = 0
  private lastLength = Infinity

  constructor(
    readonly source: Source,
    readonly db: number,
    readonly name: Buffer,
    readonly type: KeyType,
  ) {
    const watched = Bytes.wrap(name)
    const changed = (event: string): void => {
      this.writes++
      if (!keepsIndexes.has(event)) this.shifts++
      if (!keepsTail.has(event)) this.tailShifts++
      if (event === 'xdel') this.entryDeletions++
    }
    const replaced = (): void => {
      changed('replaced')
      this.replacements++
      this.forgetIndexes()
    }
    const unsubscribe = source.changes?.subscribe({
      onlyKey: watched,
      keyChanged(change) {
        if (change.db !== db) return
        if (change.effect === 'updated' && !change.overwrote) changed(change.event)
        else replaced()
      },
      databaseChanged(changedDb) {
        if (changedDb === db) replaced()
      },
    })
    const stopListening = newsOf(source)?.subscribeToKey(db, name, () => this.writes++)
    this.dispose = () => (unsubscribe ?? stopListening)?.()
  }

  is(source: Source, { db, key }: KeyRef, type: KeyType): boolean {
    return source === this.source && db === this.db && type === this.type && this.name.equals(key)
  }

  /** Two versions are equal only if nothing was written in between, which takes a change feed to know. */
  get version(): number {
    return this.source.changes ? this.writes : NaN
  }

  /** As `version`, but for a server it counts the writes that were heard of, which may not be all. */
  get heardVersion(): number {
    return this.writes
  }

  /** As of the last call to `size`. */
  get length(): number {
    return this.lastLength
  }

  /** As `version`, but only deleting a stream's entry by its ID counts. */
  get deletionVersion(): number {
    return this.source.changes ? this.entryDeletions : NaN
  }

  /** Changes when the key is deleted or replaced, as far as the source tells. */
  get life(): string {
    return `${this.token}/${this.replacements}`
  }

  /** See `listPosition`. Without a change feed, another length or another element at that end may mean a shift. */
  async layout(length: number, from: 'head' | 'tail' = 'head'): Promise<string> {
    if (this.source.changes) return `${this.token}/${from === 'head' ? this.shifts : this.tailShifts}`
    const end = await this.read<Buffer | null>('LINDEX', from === 'head' ? 0 : -1)
    return `${length}/${createHash('sha256')
      .update(end ?? '')
      .digest('base64url')
      .slice(0, 16)}`
  }

  /** The index kept under `role`. It is made anew when `query` changes, or the key is replaced. */
  index<Index>(role: string, query: string, make: () => Index): Index {
    if (this.indexes.get(role)?.query !== query) this.indexes.set(role, { query, index: make() })
    return this.indexes.get(role)!.index as Index
  }

  forgetIndexes(): void {
    this.indexes.clear()
  }

  /** A command with this key as its first argument. Two words name a subcommand. */
  command(name: string, ...rest: Argument[]): Command {
    return [...name.split(' '), this.name, ...rest]
  }

  /** `Shape` is what Redis documents for the command's reply. */
  async read<Shape extends Answer>(name: string, ...rest: Argument[]): Promise<Shape> {
    return (await this.source.run(this.db, this.command(name, ...rest))) as Shape
  }

  async readAll<Shapes extends Answer[]>(commands: Command[]): Promise<Shapes> {
    return (await this.source.runAll(this.db, commands)) as Shapes
  }

  /** Reads the structures that hold the value. Undefined if they are not in this process. */
  async lookInside<Seen>(read: (inside: Inside) => Seen): Promise<Seen | undefined> {
    const { keyspace } = this.source
    return keyspace?.hold.whenFree(() => read(lookInside(keyspace, this.db, Bytes.wrap(this.name))))
  }

  /** Refuses if the key has gone or has another type by now. */
  async size(): Promise<Size> {
    const { source, type } = this
    const measure = lengthCommand(type, this.name)
    const commands = [this.command('TYPE'), measure, sizeCommand(source, this.name)]
    const [found, counted, memory] = await readAllowed(source, this.db, commands).catch((error: unknown) => {
      if (isWrongType(error)) return []
      throw error
    })
    if (found?.toString() !== type) await this.expectType()
    // Without an answer, asking again brings the reason.
    const length = (this.lastLength = Number(counted ?? (await source.run(this.db, measure))))
    if (memory === undefined) return { length, batch: blindBatch }
    if (
      source.server &&
      type !== 'string' &&
      type !== 'hash' &&
      Number(memory) > largestServerElement * (length || 1)
    )
      throw tooLargeToRead()
    const fitting = Math.floor(
      ((source.server ? serverBatchBytes : batchBytes) * length) / Number(memory ?? 1),
    )
    const largest = source.server && type !== 'stream' ? largestServerBatch : largestBatch
    return { length, batch: Math.max(1, Math.min(largest, fitting)) }
  }

  /** Runs a long reading, and tells whether the key was written meanwhile, as far as can be known. */
  async readThrough<Result>(
    read: () => Promise<Result>,
  ): Promise<{ result: Result; changedMeanwhile: boolean }> {
    const { source, writes } = this
    let reading: Promise<Result> | undefined
    const watched = source.server
      ? await source
          .transact(this.db, [this.name], () => (reading ??= read()).then(() => []))
          .catch((error: unknown) => {
            if (['WATCH', 'MULTI', 'EXEC'].some((name) => isDenial(source, [name], error))) return []
            throw error
          })
      : []
    return { result: await (reading ?? read()), changedMeanwhile: !watched || this.writes > writes }
  }

  /** Applies the writes that `plan` returns only if what it read still holds, and the key still exists. */
  edit(plan: () => Promise<Command[]> | Command[]): Promise<Answer[]> {
    return transactOn(this.source, this.db, [this.name], async () => {
      await this.expectType()
      return plan()
    })
  }

  private async expectType(): Promise<void> {
    const type = (await this.read<Buffer>('TYPE')).toString()
    if (type === this.type) return
    const fate = type === 'none' ? t('The key no longer exists.') : t('The key is now a {type}.', { type })
    throw new Refusal('gone', fate)
  }
}

/** Plans again if one of `keys` changes before the writes are made. */
export async function transactOn(
  source: Source,
  db: number,
  keys: Uint8Array[],
  plan: () => Promise<Command[]>,
): Promise<Answer[]> {
  for (let attempt = 0; attempt < editAttempts; attempt++) {
    const answers = await source.transact(db, keys, plan)
    if (answers) return answers
  }
  throw conflict(t('The key is being written too fast to edit safely.'))
}

export function tooLargeToRead(): Refusal {
  return new Refusal(
    'refused',
    t('Reading an item of over 64 MB would hold up the server, so it is not shown.'),
  )
}

export function conflict(what: string): Refusal {
  return new Refusal('conflict', `${what} ${t('Nothing was written.')}`)
}
