import { basename } from 'node:path'
import type { JobControl } from '../../../engine'
import { t } from '../../../language'
import type { KeyType } from '../../api/common'
import type { CsvImport, csvMethods, KeyGrid } from '../../api/csv'
import { OpenKey } from '../editors/open-key'
import { explainingFailure } from '../file-failure'
import type { FileTokens } from '../file-tokens'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import type { Sources } from '../sources'
import { elementTable, fieldTable, leaderboardTable, memberTable } from './collection-tables'
import { ItemImport } from './import-items'
import { sampleFile } from './layout'
import { readItems } from './read-items'
import { consumerTable, entryFieldTable, entryTable, groupTable, pendingTable } from './stream-tables'
import { writeTable, type Table } from './write-table'

const typeShownIn: Partial<Record<KeyGrid['kind'], KeyType>> = {
  fields: 'hash',
  members: 'set',
  elements: 'list',
  leaderboard: 'zset',
}

export function csvHandlers(sources: Sources, files: FileTokens, jobs: Jobs): Handlers<typeof csvMethods> {
  function reading<Result>(file: string, read: (path: string) => Promise<Result>): Promise<Result> {
    const path = files.resolve(file)
    return explainingFailure(t('Cannot read {name}', { name: basename(path) }), read(path))
  }

  async function prepare(request: CsvImport, control: JobControl): Promise<ItemImport> {
    const source = sources.get(request.source)
    const items = await reading(request.file, (path) => readItems(path, request, control))
    return new ItemImport(source, request, items, control.signal)
  }

  return {
    'csv.export': ({ job, file, grid, source, db, key: name }, window) =>
      jobs.run(job, window, async (control) => {
        const path = files.resolve(file)
        const key = new OpenKey(
          sources.get(source),
          db,
          Buffer.from(name),
          typeShownIn[grid.kind] ?? 'stream',
        )
        try {
          const { result: rows, changedMeanwhile } = await key.readThrough(async () =>
            writeTable(path, await tableOf(key, grid, control), control),
          )
          return { rows, changedMeanwhile }
        } finally {
          key.dispose()
        }
      }),

    'csv.sample': ({ file, layout }) => reading(file, (path) => sampleFile(path, layout)),

    'csv.rehearse': (request, window) =>
      jobs.run(request.job, window, async (control) => (await prepare(request, control)).rehearse()),

    'csv.import': (request, window) =>
      jobs.run(request.job, window, async (control) => {
        const prepared = await prepare(request, control)
        const effect = await prepared.rehearse()
        await prepared.write()
        return effect
      }),
  }
}

function tableOf(key: OpenKey, grid: KeyGrid, { signal }: JobControl): Promise<Table> {
  switch (grid.kind) {
    case 'fields':
      return fieldTable(key, grid)
    case 'members':
      return memberTable(key, grid.filter)
    case 'elements':
      return elementTable(key, grid.filter)
    case 'leaderboard':
      return leaderboardTable(key, grid.ranking)
    case 'entries':
      return entryTable(key, grid.newestFirst, signal)
    case 'entry':
      return entryFieldTable(key, grid.id)
    case 'groups':
      return groupTable(key)
    case 'consumers':
      return consumerTable(key, grid.group)
    case 'pending':
      return pendingTable(key, grid.group)
  }
}
