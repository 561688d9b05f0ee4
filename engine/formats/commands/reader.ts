import { readdir, stat } from 'node:fs/promises'
import { basename, dirname, join } from 'node:path'
import type { Bytes } from '../../base/bytes'
import type { Keyspace } from '../../keyspace/keyspace'
import { LOG_FOLDER, SNAPSHOT_NAME } from '../../persistence/append-log/log-folder'
import { readAppendLog } from '../../persistence/append-log/read'
import type { ReadOptions } from '../../persistence/read'
import { damaged, Fault } from '../../persistence/reading/fault'
import { SnapshotError } from '../../persistence/snapshot-error'
import { withSource } from '../../persistence/snapshot-source'
import { extensionOf } from '../extensions'
import { forEachLine } from '../lines'
import { readText, type Findings, type Reading } from '../reading'
import { ScratchStore } from './scratch-store'
import { TypedLines } from './typed-lines'

const LONGEST_LINE_MEGABYTES = 4
/** A command in the protocol's own form, Redis's note of the time, or the snapshot that a log may open with. */
const PROTOCOL_START = /^(\*\d|#TS:|REDIS\d|VALKEY\d)/
const EDITED_START = /^\*\d+(\n|\r[^\n])/

/** Typed commands, commands for `redis-cli --pipe`, or an append-only file. */
export async function readCommandFile(
  target: Keyspace,
  path: string,
  options: ReadOptions,
): Promise<Findings> {
  const { start, isGzipped } = await withSource(path, async ({ chunks, size }) => {
    const first = await chunks.next().catch(() => undefined)
    await chunks.return?.()
    return { start: first?.value?.toString('latin1', 0, 8) ?? '', isGzipped: size === Infinity }
  })
  if (!PROTOCOL_START.test(start)) return inScratch(target, (scratch) => runTyped(scratch, path, options))
  const refuse = (fault: Fault): Error => new SnapshotError(basename(path), fault, 0, undefined, true)
  if (isGzipped) throw refuse(new Fault('unsupported', 'gzipped commands have to be unpacked first'))
  if (EDITED_START.test(start)) throw refuse(damaged('its line endings were changed, and RESP needs CRLF'))
  return inScratch(target, (scratch) => runProtocol(scratch, path, options, extensionOf(path) === 'aof'))
}

/** Takes the folder, or the manifest in it. */
export async function readLogFolder(target: Keyspace, path: string, options: ReadOptions): Promise<Findings> {
  const folder = (await stat(path)).isDirectory() ? path : dirname(path)
  const logs = (await readdir(folder)).filter((name) => /\.(aof|manifest)$/.test(name))
  if (logs.length === 0) {
    const why = `it is a folder with no log in it. Of a data folder, name ${LOG_FOLDER} or ${SNAPSHOT_NAME}`
    throw new SnapshotError(basename(folder), new Fault('foreign', why), 0, undefined)
  }
  const changes = await Promise.all(logs.map(async (name) => (await stat(join(folder, name))).mtimeMs))
  const savedAt = Math.floor(changes.reduce((latest, time) => Math.max(latest, time), 0))
  options.onSavedAt?.(savedAt)
  return { ...(await inScratch(target, (scratch) => runProtocol(scratch, path, options, true))), savedAt }
}

async function inScratch(
  target: Keyspace,
  run: (scratch: ScratchStore) => Promise<Findings>,
): Promise<Findings> {
  const scratch = new ScratchStore(target)
  try {
    const findings = await run(scratch)
    const { notices, skipped } = scratch.handOver()
    return { ...findings, notices: [...findings.notices, ...notices], skipped: findings.skipped + skipped }
  } finally {
    scratch.close()
  }
}

/** A crash can leave a server's log with a torn end. Any other file that has one was cut. */
async function runProtocol(
  scratch: ScratchStore,
  path: string,
  { signal, onProgress, salvage }: ReadOptions,
  isServersLog: boolean,
): Promise<Findings> {
  const report = await readAppendLog(scratch.keyspace, path, scratch, { signal, onProgress, salvage })
  const { skipped, tornTail, failure } = report
  const notices = isServersLog ? report.notices : [...report.notices, ...scratch.flushes.sentences]
  const findings = { format: isServersLog ? 'Append-only file' : 'Commands', notices, skipped, failure }
  if (!tornTail) return findings
  const { offset, bytes } = tornTail
  if (isServersLog) {
    const place = `${bytes.toLocaleString('en')} bytes of ${basename(tornTail.path)} from byte ${offset.toLocaleString('en')} on`
    return {
      ...findings,
      notices: [...notices, `An unfinished last command or transaction was left out: ${place}.`],
    }
  }
  const fault = new Fault('truncated', 'it ends inside a command or a transaction')
  const cut = new SnapshotError(basename(path), fault, offset, undefined)
  if (!salvage) throw cut
  return { ...findings, failure: cut }
}

async function runTyped(scratch: ScratchStore, path: string, options: ReadOptions): Promise<Findings> {
  const outcome = await readText(scratch.keyspace, path, options, async (reading) => {
    const lines = new TypedLines()
    const transactions = new TypedTransactions(scratch, reading.place)
    await forEachLine(reading, LONGEST_LINE_MEGABYTES, (line) => {
      for (const words of lines.commandsOf(line)) transactions.take(words)
    })
    transactions.end()
  })
  return {
    ...outcome,
    notices: [...outcome.notices, ...scratch.flushes.sentences],
    format: 'Commands',
    skipped: 0,
  }
}

/** Holds commands back from MULTI to EXEC, each with its line, so that an error can still name that. */
class TypedTransactions {
  private open: { start: Reading['place']; queued: [Reading['place'], Bytes[]][] } | undefined = undefined

  constructor(
    private readonly scratch: ScratchStore,
    private readonly place: Reading['place'],
  ) {}

  take(words: Bytes[]): void {
    const { open, place, scratch } = this
    const name = words.length === 1 ? words[0]!.excerpt(8).toUpperCase() : ''
    if (name === 'MULTI') {
      if (open) throw damaged('a transaction starts inside another')
      this.open = { start: { ...place }, queued: [] }
    } else if (name === 'EXEC' || name === 'DISCARD') {
      if (!open) throw damaged(`${name} has no MULTI before it`)
      this.open = undefined
      if (name === 'EXEC') this.runQueued(open.queued)
    } else if (open) open.queued.push([{ ...place }, words])
    else scratch.run(words)
  }

  end(): void {
    if (!this.open) return
    Object.assign(this.place, this.open.start)
    throw new Fault('truncated', 'this MULTI has no EXEC')
  }

  private runQueued(queued: [Reading['place'], Bytes[]][]): void {
    const placeOfExec = { ...this.place }
    for (const [place, words] of queued) {
      Object.assign(this.place, place)
      this.scratch.run(words)
    }
    Object.assign(this.place, placeOfExec)
  }
}
