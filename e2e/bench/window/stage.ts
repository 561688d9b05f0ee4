import { mkdtemp, readFile, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, expect, type Browser, type CDPSession, type Page } from '@playwright/test'
import { WireClient } from '../../../engine/testing/wire-client'
import { findBrowser } from '../../support/choose-host'
import { KeyglassProcess } from '../../support/keyglass-process'
import type { Contender } from '../contenders'
import type { Plan } from '../plan'
import { Figures } from './figures'
import { prepareStopwatch } from './stopwatch'

/** Both the store and the window run under this cap, so a peak between two readings fails the run too. */
export const MOST_HEAP_MEGABYTES = 1024
const PATIENCE_MILLISECONDS = 300_000

/** Some data, and what a user does with it. `play` begins with a window that has just loaded. */
export interface Scene {
  title: string
  fill(store: Contender, size: number): Promise<unknown>
  play(stage: Stage, plan: Plan, figures: Figures): Promise<void>
}

/** A store that keeps its data in memory, and a browser for its window. */
export class Stage {
  private constructor(
    readonly store: Contender,
    private readonly pageUrl: string,
    private readonly browser: Browser,
    readonly page: Page,
    readonly renderer: CDPSession,
  ) {}

  static async open(): Promise<Stage> {
    const cap = `--max-old-space-size=${MOST_HEAP_MEGABYTES}`
    const browser = await chromium.launch({
      executablePath: await findBrowser(),
      args: [`--js-flags=${cap}`],
    })
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: 'en-US' })
    page.setDefaultTimeout(PATIENCE_MILLISECONDS)
    await prepareStopwatch(page)
    const renderer = await page.context().newCDPSession(page)

    const directory = await mkdtemp(join(tmpdir(), 'keyglass-bench-'))
    const keyglass = new KeyglassProcess(
      ['serve', '--memory', '--port', '0', '--ui-port', '0', '--enable-debug-command', 'yes'],
      {
        NODE_OPTIONS: `${cap} --report-on-signal --report-directory="${directory}" --report-filename=report.json`,
      },
    )
    const port = await keyglass.storePort()
    const stop = () => keyglass.stop('SIGKILL').then(() => rm(directory, { recursive: true }))
    const client = await WireClient.connect(port)
    const store: Contender = { name: 'Keyglass', port, pid: keyglass.pid, directory, client, stop }
    return new Stage(store, await keyglass.pageUrl(), browser, page, renderer)
  }

  async play(scene: Scene, plan: Plan): Promise<Figures> {
    await this.page.goto('about:blank')
    await this.store.client.call('FLUSHALL')
    await scene.fill(this.store, plan.size)
    await this.page.goto(this.pageUrl)
    const figures = new Figures()
    await scene.play(this, plan, figures)
    return figures
  }

  async windowHeapMegabytes(): Promise<number> {
    await this.renderer.send('HeapProfiler.collectGarbage')
    const { usedSize, backingStorageSize } = await this.renderer.send('Runtime.getHeapUsage')
    return (usedSize + backingStorageSize) / 2 ** 20
  }

  /** Of all its threads, with garbage that has not been collected. It is read from Node's diagnostic report. */
  async storeHeapMegabytes(): Promise<number> {
    const file = join(this.store.directory, 'report.json')
    await rm(file, { force: true })
    process.kill(this.store.pid, 'SIGUSR2')
    let bytes = 0
    await expect(async () => {
      const report = JSON.parse(await readFile(file, 'utf8'))
      bytes = [report, ...report.workers].reduce((sum, thread) => sum + thread.javascriptHeap.usedMemory, 0)
    }).toPass({ timeout: PATIENCE_MILLISECONDS })
    return bytes / 2 ** 20
  }

  async close(): Promise<void> {
    await Promise.all([this.browser.close(), this.store.stop()])
  }
}
