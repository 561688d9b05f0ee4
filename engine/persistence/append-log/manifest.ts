import { basename } from 'node:path'
import { splitInline } from '../../protocol/inline'
import { damaged } from '../reading/fault'
import { SnapshotError } from '../snapshot-error'

export interface LogFile {
  name: string
  sequence: number
}

/** The files of an append log: the data at some moment, then the commands since, in order. */
export interface Manifest {
  base: LogFile | undefined
  increments: LogFile[]
}

export function filesOf({ base, increments }: Manifest): LogFile[] {
  return base ? [base, ...increments] : increments
}

export function formatManifest(manifest: Manifest): string {
  return filesOf(manifest)
    .map((file) => `file ${file.name} seq ${file.sequence} type ${file === manifest.base ? 'b' : 'i'}\n`)
    .join('')
}

/** Throws a `SnapshotError`. */
export function parseManifest(contents: Buffer, fileName: string): Manifest {
  const manifest: Manifest = { base: undefined, increments: [] }
  let offset = 0
  const refuse = (why: string): Error => new SnapshotError(fileName, damaged(why), offset, undefined)
  for (const line of contents.toString('latin1').split('\n')) {
    if (!/^(#|\s*$)/.test(line)) {
      const words = splitInline(line) ?? []
      const field = (name: string): string =>
        words.find((_, at) => at % 2 === 1 && words[at - 1]!.toLowerCase() === name) ?? ''
      const file = { name: Buffer.from(field('file'), 'latin1').toString(), sequence: Number(field('seq')) }
      const type = field('type')
      if (!file.name || !(file.sequence > 0) || !/^[bih]$/.test(type))
        throw refuse('a line does not give a file, its number and its type')
      if (file.name !== basename(file.name)) throw refuse('it names a file in another folder')
      if (type === 'b' && manifest.base) throw refuse('it names two base files')
      if (type === 'i' && file.sequence <= (manifest.increments.at(-1)?.sequence ?? 0))
        throw refuse('its files are out of order')
      // The third type is a file that waits to be deleted.
      if (type === 'b') manifest.base = file
      else if (type === 'i') manifest.increments.push(file)
    }
    offset += line.length + 1
  }
  offset = 0
  if (filesOf(manifest).length === 0) throw refuse('it names no file')
  return manifest
}
