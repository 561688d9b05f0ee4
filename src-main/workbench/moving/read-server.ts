import {
  Bytes,
  DATABASE_COUNT,
  KeyReceiver,
  processMemory,
  scratchKeyspace,
  type Clock,
  type JobControl,
  type Keyspace,
  type TimeBasis,
} from '../../../engine'
import { t } from '../../../language'
import type { KeyFailures, ServerReading } from '../../api/moving'
import type { ExportScope } from '../../api/snapshots'
import type { RemoteSource } from '../../sources/remote'
import type { Answer } from '../../sources/source'
import { PlannedKeys } from '../keys/bulk/planned-keys'
import { shownType } from '../keys/describe-key'
import { inMegabytes } from '../limit-refusals'
import { Refusal } from '../refusal'
import { KeyFailure, noteFailure } from './failures'
import { isSmall, KeyReader, type Measured } from './key-reader'
import { allEnded, isRefusal, Pace, unlessRefused } from './server'
import { ServerClock } from './server-clock'
import { namesIn } from './server-names'
import { factsOf } from './stream-pieces'

/** Of small values that are asked for at once. */
const bytesInFlight = 2 << 20

interface ReadOptions extends JobControl {
  /** This machine's. */
  clock: Clock
  /** Where the keys go, if they are all from one database. By default they keep its number. */
  into?: number
  /** A limit beside that of the machine. */
  maxmemory?: number
}

export interface Reading {
  summary: ServerReading
  basis: TimeBasis
  /** The keys that failed, by database. */
  unread: Map<number, PlannedKeys>
  hasLibraries: boolean
}

/** A server's keys in a keyspace of their own, by real times. */
export async function copyServer(
  server: RemoteSource,
  scope: ExportScope,
  options: ReadOptions,
): Promise<Reading & { keyspace: Keyspace }> {
  const keyspace = scratchKeyspace(options.clock)
  return { ...(await readServer(server, scope, new KeyReceiver(keyspace), options)), keyspace }
}

/** Reads the keys of a scope, and sends nothing that writes. Each key is of one moment; together they are not. */
export async function readServer(
  server: RemoteSource,
  scope: ExportScope,
  receiver: KeyReceiver,
  options: ReadOptions,
): Promise<Reading> {
  const notices = new Set<string>()
  const failures: KeyFailures = { count: 0, keys: [] }
  const unread = new Map<number, PlannedKeys>()
  const sizes = await sizesOf(server, scope.db, notices)
  const total = [...sizes.values()].reduce((sum, size) => sum + size, 1)
  const clock = await ServerClock.measure(server, scope.db ?? 0, options.clock)
  const checkRoom = roomFor(receiver, options.maxmemory)
  const pace = new Pace(options.signal)
  let passed = 0

  function betweenPieces(): Promise<void> {
    checkRoom(0)
    options.onProgress?.({ fraction: Math.min(passed / total, 1), keys: receiver.keys })
    return pace.rest()
  }

  for (const db of sizes.keys()) {
    const into = options.into ?? db
    const reader = new KeyReader({ server, clock, receiver, notices, betweenPieces }, db, into)
    const failed = new PlannedKeys()
    unread.set(into, failed)
    const isNew = (name: Bytes): boolean => !receiver.has(into, name) && !failed.has(name)
    const noting = <Result>(name: Buffer, work: Promise<Result>): Promise<Result | undefined> =>
      work.catch((error: unknown) => {
        if (!(error instanceof KeyFailure || isRefusal(error))) throw error
        failed.add(Bytes.wrap(name))
        noteFailure(failures, db, name, error.message)
        return undefined
      })

    for await (const step of namesIn(server, db, scope)) {
      const names = step.names.filter((name) => isNew(Bytes.wrap(name)))
      const keys = (await allEnded(names.map((name) => noting(name, reader.measure(name)))))
        .flatMap((key) => key ?? [])
        .filter(({ type }) => !scope.filter?.type || shownType(type) === scope.filter.type)
      for (const group of groupsOf(keys)) {
        if (!isSmall(group[0]!)) checkRoom(group[0]!.bytes ?? 0)
        await allEnded(group.map((key) => noting(key.name, reader.read(key))))
        await betweenPieces()
      }
      passed += step.passed
      if (keys.length === 0) await betweenPieces()
    }
  }
  const isEverything = scope.db === undefined && !scope.filter && !scope.selection
  const hasLibraries = isEverything && (await readLibraries(server, receiver, notices))
  receiver.finish(clock.skew)
  const summary = { keys: receiver.keys, memoryBytes: receiver.bytes, failures, notices: [...notices] }
  return { summary, basis: clock.basis, unread, hasLibraries }
}

/** Small keys go together, and a large one goes alone. */
function* groupsOf(keys: Measured[]): Generator<Measured[]> {
  const group: Measured[] = []
  let bytes = 0
  for (const key of keys) {
    if (!isSmall(key)) yield [key]
    else if (group.push(key) && (bytes += key.bytes!) >= bytesInFlight) {
      yield group.splice(0)
      bytes = 0
    }
  }
  if (group.length > 0) yield group
}

/** The databases to read, with how many keys each has where the server says. */
async function sizesOf(
  server: RemoteSource,
  only: number | undefined,
  notices: Set<string>,
): Promise<Map<number, number>> {
  const { databases } = server.server
  const info =
    only === undefined && databases > 1 && (await unlessRefused(server.run(0, ['INFO', 'keyspace'])))
  const all = info
    ? [...(info as Buffer).toString().matchAll(/^db(\d+):/gm)].map(([, db]) => Number(db))
    : Array.from({ length: databases }, (_, db) => db)
  if (only === undefined && all.some((db) => db >= DATABASE_COUNT))
    notices.add(t('Databases above 15 were left out. Choose one of them to read it alone.'))
  const sizes = new Map<number, number>()
  for (const db of only === undefined ? all.filter((db) => db < DATABASE_COUNT) : [only]) {
    const size = await unlessRefused(server.run(db, ['DBSIZE']))
    const isClosed = size === undefined && only === undefined && db > 0 && !server.lacks('DBSIZE')
    if (isClosed) notices.add(t('Databases that this user may not select were left out.'))
    else if (size !== 0) sizes.set(db, Number(size ?? 0))
  }
  return sizes
}

/** Whether the receiver now has all that there are. */
async function readLibraries(
  server: RemoteSource,
  receiver: KeyReceiver,
  notices: Set<string>,
): Promise<boolean> {
  if (server.lacks('FCALL') && server.lacks('FUNCTION LIST')) return false
  const libraries = await unlessRefused(server.run(0, ['FUNCTION', 'LIST', 'WITHCODE']))
  if (!libraries) notices.add(t('The server does not list its function libraries, so they were left out.'))
  for (const library of (libraries ?? []) as Answer[])
    receiver.addLibrary(factsOf(library).library_code as Buffer)
  return libraries !== undefined
}

/** The check throws if so many more bytes would not fit. */
function roomFor(receiver: KeyReceiver, maxmemory = 0): (coming: number) => void {
  return (coming) => {
    if (maxmemory > 0 && receiver.bytes > maxmemory) {
      const message = t(
        'These keys take more than the local store’s maxmemory of {size} MB. Choose fewer, or raise the limit.',
        { size: inMegabytes(maxmemory) },
      )
      throw new Refusal('refused', message)
    }
    processMemory.expectRoom('file', coming)
  }
}
