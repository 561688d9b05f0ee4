import { createReadStream } from 'node:fs'
import { stat } from 'node:fs/promises'
import { basename } from 'node:path'
import { writeAtomically, type JobControl } from '../../../engine'
import { t } from '../../../language'
import type { OpenKey } from '../editors/open-key'
import type { StoredValue } from '../editors/value-access'
import { explainingFailure } from '../file-failure'
import { permissionsFor } from '../file-permissions'
import { Refusal } from '../refusal'

const chunkBytes = 1 << 20
const largestValue = 512 << 20

/** A chunk at a time, with the apps served in between. */
export async function saveValue(
  path: string,
  key: OpenKey,
  value: StoredValue,
  control: JobControl,
): Promise<number> {
  const writing = writeAtomically(path, await permissionsFor(path), async (file) => {
    const { result: length, changedMeanwhile } = await key.readThrough(async () => {
      const { length, range } = await value.look()
      for (let offset = 0; offset < length; offset += chunkBytes) {
        const chunk = await range(offset, chunkBytes)
        if (chunk.length !== Math.min(chunkBytes, length - offset)) throw changedInExport()
        await file.appendFile(chunk)
        control.onProgress?.({ fraction: (offset + chunk.length) / length, keys: 0 })
        control.signal?.throwIfAborted()
      }
      return length
    })
    if (changedMeanwhile && key.type === 'string' && length > chunkBytes) throw changedInExport()
    return length
  })
  return explainingFailure(t('Cannot write {name}', { name: basename(path) }), writing)
}

function changedInExport(): Refusal {
  return new Refusal(
    'conflict',
    t('The value changed while it was being exported, so no file was written. Try again.'),
  )
}

export async function measureFile(path: string): Promise<number> {
  const name = basename(path)
  const stats = await explainingFailure(t('Cannot read {name}', { name }), stat(path))
  if (!stats.isFile()) throw new Refusal('file', t('{name} is not an ordinary file.', { name }))
  if (stats.size <= largestValue) return stats.size
  throw new Refusal('file', t('{name} is larger than 512 MB, the most that a value can hold.', { name }))
}

/** All of it, since apps must never see half of a value. */
export async function readValueFile(path: string, control: JobControl): Promise<Buffer> {
  const name = basename(path)
  const bytes = Buffer.allocUnsafe(await measureFile(path))
  let length = 0
  async function fill(): Promise<void> {
    for await (const chunk of createReadStream(path, {
      highWaterMark: chunkBytes,
    }) as AsyncIterable<Buffer>) {
      chunk.copy(bytes, length)
      if ((length += chunk.length) > bytes.length) return
      control.onProgress?.({ fraction: length / bytes.length, keys: 0 })
      control.signal?.throwIfAborted()
    }
  }
  await explainingFailure(t('Cannot read {name}', { name }), fill())
  if (length === bytes.length) return bytes
  throw new Refusal('file', t('{name} changed while it was being read. Nothing was written.', { name }))
}
