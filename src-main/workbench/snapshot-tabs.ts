import { basename } from 'node:path'
import { openSnapshot, type JobControl, type OpenedSnapshot } from '../../engine'
import { t } from '../../language'
import type { SnapshotContents, SnapshotTab, tabMethods, TabState } from '../api/tabs'
import { SnapshotSource } from '../sources/snapshot-source'
import { explainingFailure } from './file-failure'
import type { FileTokens } from './file-tokens'
import type { Handlers } from './handlers'
import { Refusal } from './refusal'
import type { TabMemento } from './resumption'
import type { Tabs } from './tabs'

interface Entry {
  tab: SnapshotTab
  memento?: TabMemento
  close: () => void
}

/** Opens files as read-only sources. */
export class SnapshotTabs {
  readonly handlers: Pick<Handlers<typeof tabMethods>, 'tabs.open'> = {
    'tabs.open': ({ file }) => this.open(this.files.resolve(file)).then(() => null),
  }

  constructor(
    private readonly tabs: Tabs,
    private readonly files: FileTokens,
  ) {}

  /** Never rejects: the tab tells of a failure. */
  async open(path: string, source = this.tabs.newName('snapshot')): Promise<void> {
    const label = { kind: 'snapshot', source, name: basename(path) } as const
    const controller = new AbortController()
    const { signal } = controller
    const entry: Entry = {
      tab: { ...label, state: 'reading', fraction: 0, keys: 0 },
      close: () => controller.abort(),
    }
    this.tabs.add(entry)
    const outcome = await read(path, {
      signal,
      onProgress: (progress) => {
        entry.tab = { ...label, state: 'reading', ...progress }
        this.tabs.announceSoon()
      },
    })
    if (signal.aborted) return
    // Not sooner: if reading the file is what ends the thread, the next must not read it again.
    if ('engine' in outcome) entry.memento = { kind: 'snapshot', source, path }
    entry.tab = { ...label, ...('engine' in outcome ? this.adopt(entry, outcome) : outcome) }
    this.tabs.announce()
  }

  private adopt(entry: Entry, snapshot: OpenedSnapshot): TabState {
    const source = new SnapshotSource(snapshot.engine)
    this.tabs.sources.add(entry.tab.source, source)
    entry.close = () => source.close()
    return { state: 'open', contents: contentsOf(snapshot) }
  }
}

async function read(path: string, control: JobControl): Promise<OpenedSnapshot | TabState> {
  try {
    const reading = openSnapshot(path, { ...control, salvage: true })
    return await explainingFailure(t('Cannot read {name}', { name: basename(path) }), reading)
  } catch (error) {
    if (error instanceof Refusal) return { state: 'failed', message: error.message }
    if (!control.signal?.aborted) console.error(`Opening ${path} failed:`, error)
    return {
      state: 'failed',
      message: t('Keyglass met a fault of its own. {error}', { error: String(error) }),
    }
  }
}

function contentsOf({ engine, now, report }: OpenedSnapshot): SnapshotContents {
  const { keyCounts, memoryBytes } = engine.status()
  return {
    keyCounts,
    memoryBytes,
    format: report.format,
    savedBy: report.savedBy ?? null,
    asOf: now,
    statesItsTime: report.savedAt !== undefined,
    notices: report.notices,
    failure: report.failure?.message ?? null,
  }
}
