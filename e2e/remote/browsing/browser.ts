import { join } from 'node:path'
import { temporaryFolder } from '../../../engine/testing/temporary-folder'
import type { Input, MethodName, Output } from '../../../src-main/api'
import type { KeyFilter, KeyLayout, TreeRow } from '../../../src-main/api/keys'
import type { Source } from '../../../src-main/sources/source'
import { csvHandlers } from '../../../src-main/workbench/csv'
import { editorHandlers } from '../../../src-main/workbench/editors'
import { FileTokens } from '../../../src-main/workbench/file-tokens'
import { Jobs } from '../../../src-main/workbench/jobs'
import { encodingHandlers } from '../../../src-main/workbench/keys/encoding-handlers'
import { noFilter } from '../../../src-main/workbench/keys/key-filter'
import { memoryHandlers } from '../../../src-main/workbench/memory'
import { searchHandlers } from '../../../src-main/workbench/search'
import { bytes, createTestWindow, text } from '../../../src-main/workbench/testing/test-window'
import { until } from '../../support/remote-servers'

export { bytes, text }
const range = { start: 0, count: 50 }
const byName: KeyLayout = { by: 'name', descending: false }
export const containing = (part: string): KeyFilter => ({ ...noFilter, text: bytes(part) })

type Request<Name extends MethodName> = Partial<Omit<NonNullable<Input<Name>>, 'key'>> & { key?: string }

export type Browser = ReturnType<typeof browse>

/** A window on db0 of `source`. A call's key is given as text, and what most calls need is filled in. */
export function browse(source: Source) {
  const folder = temporaryFolder()
  const [files, jobs, path] = [new FileTokens(), new Jobs(), join(folder, 'file')]
  const window = createTestWindow((sources) => ({
    ...editorHandlers(sources, jobs, files),
    ...encodingHandlers(sources),
    ...searchHandlers(sources, jobs),
    ...memoryHandlers(sources, jobs),
    ...csvHandlers(sources, files, jobs),
  }))
  window.sources.add('server', source)
  const usual = { source: 'server', db: 0, job: 'job', file: files.grant(path), range, anchor: null }

  const ask = <Name extends MethodName>(name: Name, { key = '', ...request }: Request<Name> = {}) =>
    window.ask(name, { ...usual, key: bytes(key), ...request }) as Promise<Output<Name>>

  const page = (filter = noFilter, layout = byName) => ask('tree.rows', { filter, layout, openFolders: [] })

  /** The first rows, once the keys have been counted. */
  async function rows(filter = noFilter, layout = byName) {
    await until(async () => (await page(filter, layout)).state === 'exact')
    return (await page(filter, layout)).rows as Extract<TreeRow, { kind: 'key' }>[]
  }

  return {
    ask,
    page,
    rows,
    path,
    events: window.events,
    names: async (filter = noFilter) => (await rows(filter)).map(({ path }) => text(path)),
    poll: (rescan = false) => Promise.all([ask('tree.poll', { rescan }), window.ask('key.poll', null)]),
    /** Of the keys whose names start so. */
    plan: (prefix: string, filter = noFilter) =>
      ask('bulk.plan', { filter, selection: [{ kind: 'folder', path: bytes(prefix), selected: true }] }),
  }
}
