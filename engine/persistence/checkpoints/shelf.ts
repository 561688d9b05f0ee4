import { existsSync } from 'node:fs'
import { mkdir, readdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { processMemory } from '../../base/process-memory'
import { PRIVATE_FILE, PRIVATE_FOLDER } from '../append-log/log-folder'
import { UNFINISHED_FILE, writeAtomically } from '../atomic-file'
import { sinkOf, type Sink } from '../save'
import { withSource, type SnapshotSource } from '../snapshot-source'

/** Where checkpoints' bytes are kept. An id is letters, digits and dashes. */
export interface Shelf {
  /** Of what was there at the start. */
  ids(): Promise<string[]>
  /** Takes the place of what the id held only once `fill` has succeeded. */
  write<Result>(id: string, fill: (sink: Sink) => Promise<Result>): Promise<Result>
  read<Result>(id: string, use: (source: SnapshotSource) => Promise<Result>): Promise<Result>
  remove(id: string): Promise<void>
}

const CHECKPOINT_FOLDER = 'keyglass-checkpoints'
const CHECKPOINT_FILE = /^([a-z]+-[0-9a-f]+)\.rdb$/

/** One RDB file for each, in a folder that is made with the first. */
export class FolderShelf implements Shelf {
  private readonly path: string

  constructor(dataFolder: string) {
    this.path = join(dataFolder, CHECKPOINT_FOLDER)
  }

  /** Also clears away what a kill left unfinished. */
  async ids(): Promise<string[]> {
    const names = existsSync(this.path) ? await readdir(this.path) : []
    for (const name of names) if (UNFINISHED_FILE.test(name)) await rm(join(this.path, name))
    return names.flatMap((name) => CHECKPOINT_FILE.exec(name)?.[1] ?? [])
  }

  async write<Result>(id: string, fill: (sink: Sink) => Promise<Result>): Promise<Result> {
    await mkdir(this.path, { recursive: true, mode: PRIVATE_FOLDER })
    return writeAtomically(this.pathOf(id), PRIVATE_FILE, (file) => fill(sinkOf(file)))
  }

  read<Result>(id: string, use: (source: SnapshotSource) => Promise<Result>): Promise<Result> {
    return withSource(this.pathOf(id), use)
  }

  remove(id: string): Promise<void> {
    return rm(this.pathOf(id), { force: true })
  }

  private pathOf(id: string): string {
    return join(this.path, `${id}.rdb`)
  }
}

export class MemoryShelf implements Shelf {
  private readonly contents = new Map<string, Buffer[]>()

  ids(): Promise<string[]> {
    return Promise.resolve([])
  }

  async write<Result>(id: string, fill: (sink: Sink) => Promise<Result>): Promise<Result> {
    const pieces: [position: number, chunk: Buffer][] = []
    const result = await fill((bytes, position) => {
      processMemory.expectRoom('file')
      if (bytes.length > 0) pieces.push([position, bytes.view()])
    })
    const chunks = pieces.sort(([a], [b]) => a - b).map(([, chunk]) => chunk)
    this.contents.set(id, chunks)
    return result
  }

  read<Result>(id: string, use: (source: SnapshotSource) => Promise<Result>): Promise<Result> {
    const chunks = this.contents.get(id) ?? []
    let handedOut = 0
    const next = (): Promise<IteratorResult<Buffer, undefined>> => {
      const value = chunks[handedOut++]
      return Promise.resolve(value ? { value } : { done: true, value })
    }
    return use({
      name: id,
      size: chunks.reduce((total, { length }) => total + length, 0),
      chunks: { next },
      fraction: () => Math.min(handedOut / chunks.length, 1),
    })
  }

  remove(id: string): Promise<void> {
    this.contents.delete(id)
    return Promise.resolve()
  }
}
