import { collectGarbage } from '../../engine'
import type { Tab, tabMethods } from '../api/tabs'
import type { Handlers } from './handlers'
import { Batched } from './pacing/batched'
import type { TabMemento } from './resumption'
import type { Sources } from './sources'

export interface TabEntry {
  readonly tab: Tab
  /** Undefined for a tab that is not to be opened again after a restart. */
  readonly memento?: TabMemento
  /** Cancels what is under way, and lets go of the source. */
  close(): void
}

/** What is open beside the local store, in the order of its opening. */
export class Tabs {
  readonly handlers: Omit<Handlers<typeof tabMethods>, 'tabs.open'> = {
    'tabs.list': () => this.list,
    'tabs.close': ({ source }) => {
      this.close(source)
      return null
    },
  }

  named = { snapshot: 0, server: 0 }
  private readonly entries = new Map<string, TabEntry>()
  private readonly progress = new Batched(() => this.announce())
  private readonly collection = new Batched(collectGarbage)

  constructor(
    readonly sources: Sources,
    private readonly onChange: (tabs: Tab[]) => void,
  ) {}

  get list(): Tab[] {
    return this.all.map(({ tab }) => tab)
  }

  get all(): TabEntry[] {
    return [...this.entries.values()]
  }

  /** Windows keep things by a source's name, so none is given twice. */
  newName(kind: Tab['kind']): string {
    return `${kind}-${++this.named[kind]}`
  }

  add(entry: TabEntry): void {
    this.entries.set(entry.tab.source, entry)
    this.announce()
  }

  announce(): void {
    this.onChange(this.list)
  }

  announceSoon(): void {
    this.progress.request()
  }

  closeAll(): void {
    for (const source of this.entries.keys()) this.close(source)
    this.progress.cancel()
    this.collection.cancel()
  }

  close(source: string): void {
    const entry = this.entries.get(source)
    if (!entry) return
    entry.close()
    this.entries.delete(source)
    this.sources.remove(source)
    this.collection.request()
    this.announce()
  }
}
