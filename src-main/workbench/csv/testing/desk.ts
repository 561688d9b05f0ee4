import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { temporaryFolder } from '../../../../engine/testing/temporary-folder'
import type { CsvImport, CsvLayout, CsvSample, CsvType, KeyGrid } from '../../../api/csv'
import { FileTokens } from '../../file-tokens'
import { Jobs } from '../../jobs'
import { createTestWindow, keyRef } from '../../testing/test-window'
import { csvHandlers } from '..'

type Choices = Partial<Pick<CsvImport, 'replace' | 'columns'>> & { layout?: Partial<CsvLayout>; key?: string }

/** A window with one CSV file at hand. The key is `k` unless another is named. */
export function createDesk() {
  const folder = temporaryFolder()
  const path = join(folder, 'rows.csv')
  const files = new FileTokens()
  const file = files.grant(path)
  const jobs = new Jobs()
  const window = createTestWindow((sources) => csvHandlers(sources, files, jobs))

  /** Takes what the sample suggests, as a user who changes nothing else. */
  async function send(method: string, type: CsvType, { layout = {}, key = 'k', ...choices }: Choices = {}) {
    const sample = (await window.ask('csv.sample', { file, layout })) as CsvSample
    const suggested = { layout: sample.layout, columns: sample.likelyColumns[type], replace: false }
    return window.ask(method, { ...keyRef(key), job: 'job', file, type, ...suggested, ...choices })
  }

  return {
    ...window,
    folder,
    cancel: () => jobs.cancel('job', window.window),
    write: (content: string | Buffer) => writeFileSync(path, content),
    lines: () => readFileSync(path, 'utf8').slice(1).split('\r\n').slice(0, -1),
    exportGrid: (grid: KeyGrid) => window.ask('csv.export', { ...keyRef('k'), job: 'job', file, grid }),
    rehearse: (type: CsvType, choices?: Choices) => send('csv.rehearse', type, choices),
    importAs: (type: CsvType, choices?: Choices) => send('csv.import', type, choices),
  }
}
