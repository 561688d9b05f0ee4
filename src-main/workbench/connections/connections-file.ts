import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { PRIVATE_FILE, writeAtomically } from '../../../engine'
import { t } from '../../../language'
import { connection, secretName } from '../../api/connections'
import { explainingFailure } from '../file-failure'
import { Refusal } from '../refusal'

const version = 1

/** `sealed` is the keychain's ciphertext. Without it, `secrets` are asked for each time. */
const record = connection.extend({ secrets: z.array(secretName), sealed: z.string().optional() })
export type ConnectionRecord = z.infer<typeof record>

const contents = z.object({ version: z.literal(version), connections: z.array(record) })
const laterContents = z.object({ version: z.number().gt(version) })

/** The saved connections in the data folder, or in memory if there is none. */
export class ConnectionsFile {
  private readonly path: string | undefined
  private inMemory: ConnectionRecord[] = []
  private lastChange: Promise<unknown> = Promise.resolve()

  constructor(directory: string | undefined) {
    this.path = directory && join(directory, 'connections.json')
  }

  async read(): Promise<ConnectionRecord[]> {
    const { path } = this
    if (!path) return this.inMemory
    const text = await explainingFailure(t('Cannot read {path}', { path }), readIfThere(path))
    return text === null ? [] : parse(text, path)
  }

  /** One at a time, and each reads first, so a file that has become damaged is never overwritten. */
  change(edit: (records: ConnectionRecord[]) => ConnectionRecord[]): Promise<void> {
    const change = this.lastChange.then(async () => this.write(edit(await this.read())))
    this.lastChange = change.catch(() => undefined)
    return change
  }

  private async write(connections: ConnectionRecord[]): Promise<void> {
    const { path } = this
    if (!path) return void (this.inMemory = connections)
    const text = `${JSON.stringify({ version, connections }, null, 2)}\n`
    const writing = writeAtomically(path, PRIVATE_FILE, (file) => file.writeFile(text))
    await explainingFailure(t('Cannot write {path}', { path }), writing)
  }
}

function readIfThere(path: string): Promise<string | null> {
  return readFile(path, 'utf8').catch((error: unknown) => {
    if ((error as NodeJS.ErrnoException).code === 'ENOENT') return null
    throw error
  })
}

function parse(text: string, path: string): ConnectionRecord[] {
  let json: unknown
  try {
    json = JSON.parse(text)
    return contents.parse(json).connections
  } catch {
    throw new Refusal(
      'file',
      laterContents.safeParse(json).success
        ? t('{path} was written by a newer Keyglass. It is left as it is, so no connection can be saved.', {
            path,
          })
        : t('{path} is damaged. It is left as it is: mend or remove it to save connections again.', { path }),
    )
  }
}
