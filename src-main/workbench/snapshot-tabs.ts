import { basename } from 'node:path'
import { openSnapshot, type JobControl, type OpenedSnapshot } from '../../engine'
import type { SnapshotContents, SnapshotTab, tabMethods, TabState } from '../api/tabs'
import { SnapshotSource } from '../sources/snapshot-source'
import { collectGarbage } from './collect-garbage'
import { explainingFailure } from './file-failure'
import type { FileTokens } from './file-tokens'
import type { Handlers } from './handlers'
import { Batched } from './keys/batched'
import { Refusal } from './refusal'
import type { Sources } from './sources'

interface Entry {
  tab: SnapshotTab
  /** Cancels the reading, or frees what was read. */
  close: () => void
}

/** The files that are open as read-only sources. */
export class SnapshotTabs {
  readonly handlers: Handlers<typeof tabMethods> = {
    'tabs.list': () => this.list,
    'tabs.open': ({ file }) => this.open(this.files.resolve(file)).then(() => null),
    'tabs.close': ({ source }) => {
      this.close(source)
      return null
    },
  }

  private readonly entries = new Map<string, Entry>()
  private readonly progress = new Batched(() => this.onChange(this.list))
  private readonly collection = new Batched(collectGarbage)
  private opened = 0

  constructor(
    private readonly sources: Sources,
    private readonly files: FileTokens,
    private readonly onChange: (tabs: SnapshotTab[]) => void,
  ) {}

  get list(): SnapshotTab[] {
    return [...this.entries.values()].map(({ tab }) => tab)
  }

  /** Never rejects: the tab tells of a failure. */
  async open(path: string): Promise<void> {
    const label = { source: `snapshot-${++this.opened}`, name: basename(path) }
    const controller = new AbortController()
    const { signal } = controller
    const entry: Entry = {
      tab: { ...label, state: 'reading', fraction: 0, keys: 0 },
      close: () => controller.abort(),
    }
    this.entries.set(label.source, entry)
    this.onChange(this.list)
    const outcome = await read(path, {
      signal,
      onProgress: (progress) => {
        entry.tab = { ...label, state: 'reading', ...progress }
        this.progress.request()
      },
    })
    if (signal.aborted) return
    entry.tab = { ...label, ...('engine' in outcome ? this.adopt(entry, outcome) : outcome) }
    this.onChange(this.list)
  }

  closeAll(): void {
    for (const source of this.entries.keys()) this.close(source)
    this.progress.cancel()
    this.collection.cancel()
  }

  private close(source: string): void {
    this.entries.get(source)?.close()
    this.entries.delete(source)
    this.sources.remove(source)
    this.collection.request()
    this.onChange(this.list)
  }

  private adopt(entry: Entry, snapshot: OpenedSnapshot): TabState {
    const source = new SnapshotSource(snapshot.engine)
    this.sources.add(entry.tab.source, source)
    entry.close = () => source.close()
    return { state: 'open', contents: contentsOf(snapshot) }
  }
}

async function read(path: string, control: JobControl): Promise<OpenedSnapshot | TabState> {
  try {
    const reading = openSnapshot(path, { ...control, salvage: true })
    return await explainingFailure(`Cannot read ${basename(path)}`, reading)
  } catch (error) {
    if (error instanceof Refusal) return { state: 'failed', message: error.message }
    if (!control.signal?.aborted) console.error(`Opening ${path} failed:`, error)
    return { state: 'failed', message: `Keyglass met a fault of its own. ${String(error)}` }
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
