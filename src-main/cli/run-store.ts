import { once } from 'node:events'
import { workerFile } from '../hosting/built-files'
import { StoreThread } from '../hosting/store-thread'
import type { StoreOptions } from '../workbench/store/store-options'
import { showingProgress } from './progress'
import { onStopSignal } from './stop-signals'

interface PageOptions {
  port: number | undefined
  onReady?: (url: string) => void
}

/** Runs the store under plain Node, with the window's page if asked, until a signal or SHUTDOWN stops it. */
export async function runStore(options: StoreOptions, page: PageOptions | null): Promise<void> {
  const asked = new AbortController()
  const askedToStop = once(asked.signal, 'abort').then(() => null)
  onStopSignal(() => asked.abort())
  const store = new StoreThread(workerFile, () => asked.abort())
  const web = page && new (await import('../web/web-host')).WebHost(store)
  try {
    const url = await web?.listen(page?.port)
    const port = await showingProgress('Starting the store', () => store.start(options))
    console.log(
      port.state === 'listening' ? `Store: ${port.url}` : `${port.message} The window offers a way on.`,
    )
    if (url) {
      console.log(`UI: ${url}`)
      page?.onReady?.(url)
    }
    const failure = await Promise.race([askedToStop, store.ended])
    if (failure && !page) throw failure
    if (failure) console.error(`${failure.message}\nIt stays stopped until the window starts it again.`)
    await askedToStop
  } finally {
    await Promise.all([store.stop(), web?.close()])
  }
}
