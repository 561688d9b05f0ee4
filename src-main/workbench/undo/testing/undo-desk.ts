import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished } from 'vitest'
import { compareKeyspaces, Engine, ManualClock, splitInline } from '../../../../engine'
import { dumpValue } from '../../../../engine/persistence/dump'
import { temporaryFolder } from '../../../../engine/testing/temporary-folder'
import { START_TIME } from '../../../../engine/testing/test-store'
import { WireClient } from '../../../../engine/testing/wire-client'
import { bytes } from '../../testing/test-window'
import { Workbench } from '../../workbench'

export const job = 'job'
const everything = { text: bytes(''), glob: false, type: null }

/** A whole workbench on a manual clock, with a window and a named app. */
export async function createUndoDesk(directory: string | null = null) {
  const clock = new ManualClock(START_TIME)
  const options = { bind: '127.0.0.1', port: 0, portRequired: true, directory, load: null, settings: {} }
  const workbench = await Workbench.start(options, { clock })
  const engine: Engine = workbench['engine']
  const window = workbench.attach(() => undefined)
  const connect = () => WireClient.connect(workbench.port.port)
  const client = await connect()
  onTestFinished(() => workbench.stop())
  await client.call('CLIENT SETNAME billing')

  /** Rejects with the failure. */
  async function ask(name: string, input: unknown = {}) {
    const result = await workbench.call(name, input, window)
    if (!result.ok) throw Object.assign(new Error(result.error.message), result.error)
    return result.value
  }

  async function takeBack(direction: string, accepted = 0) {
    const step = (await ask('undo.watch'))[direction].id
    return ask('undo.run', { job, direction, step, accepted })
  }

  /** A store of its own with what this one holds now. */
  function copy(): Engine {
    const other = new Engine({ clock: new ManualClock(engine.clock.state.now) })
    const writer = other.connect()
    for (const db of engine.keyspace.databases) {
      writer.call(['SELECT', db.index])
      db.scan(0, Infinity, (key, value) =>
        writer.call(['RESTORE', key.view(), db.expiryOf(value) ?? 0, dumpValue(value).view(), 'ABSTTL']),
      )
    }
    for (const source of engine.keyspace.libraries.sources) writer.call(['FUNCTION', 'LOAD', source])
    return other
  }

  async function differences(from: Engine, to = engine): Promise<string[]> {
    const { keys, librariesDiffer } = await compareKeyspaces(from.keyspace, to.keyspace)
    return [
      ...Array.from({ length: keys.size }, (_, at) => `${keys.at(at).change} ${keys.at(at).key.toString()}`),
      ...(librariesDiffer ? ['libraries'] : []),
      ...(from.clock.state.now === to.clock.state.now ? [] : ['clock']),
    ]
  }

  return {
    engine,
    clock,
    ask,
    connect,
    copy,
    differences,
    app: async (...lines: (string | (string | number)[])[]) =>
      (await Promise.all(lines.map((line) => client.call(line)))).at(-1),
    undo: (accepted?: number) => takeBack('undo', accepted),
    redo: (accepted?: number) => takeBack('redo', accepted),
    label: async () => (await ask('undo.watch')).undo?.label,

    type: (line: string, more = {}) =>
      ask('console.run', {
        source: 'local',
        db: 0,
        words: splitInline(line)!.map(bytes),
        confirmed: true,
        ...more,
      }),

    async bulk(folder: string, action) {
      const selection = [{ kind: 'folder', path: bytes(folder), selected: true }]
      const { plan } = await ask('bulk.plan', { job, source: 'local', db: 0, filter: everything, selection })
      if (action.destination) await ask('bulk.previewMove', { job, plan, destination: action.destination })
      return ask('bulk.run', { job, plan, action })
    },

    file(name: string, content: string): string {
      const path = join(temporaryFolder(), name)
      writeFileSync(path, content)
      return workbench.files.grant(path)
    },

    /** One step, which goes back and forth twice. */
    async expectReversible(act: () => Promise<unknown>) {
      const before = copy()
      await act()
      const after = copy()
      expect(await differences(before)).not.toEqual([])
      for (let round = 0; round < 2; round++) {
        expect([await takeBack('undo'), await differences(before)]).toEqual([
          { state: 'done', passed: 0 },
          [],
        ])
        expect([await takeBack('redo'), await differences(after)]).toEqual([{ state: 'done', passed: 0 }, []])
      }
    },
  }
}
