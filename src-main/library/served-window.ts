import type { Engine } from '../../engine'
import type { StuckScript } from '../api/host'
import type { PortState } from '../api/store'
import type { Attachment, WindowEnd } from '../hosting/store-thread'
import { WebHost } from '../web/web-host'
import { noKeychain } from '../workbench/connections/keychain'
import { Workbench } from '../workbench/workbench'
import { linkWindow } from '../worker/window-link'

/** The window's page, served from the store's own thread, so that it answers while the test is paused. */
export class ServedWindow {
  private readonly workbench: Workbench
  private readonly web = new WebHost(this)
  private readonly pages = new Set<WindowEnd>()
  private stuckScript: StuckScript | null = null

  constructor(
    engine: Engine,
    port: Extract<PortState, { state: 'listening' }>,
    private readonly stopSignal: Int32Array,
  ) {
    this.workbench = new Workbench(engine, undefined, noKeychain, port.host, port)
    // History is kept while a window is attached, and a real one comes only after the test has failed.
    this.workbench.attach(() => undefined)
  }

  /** Returns the page's address. */
  listen(): Promise<string> {
    return this.web.listen(0)
  }

  attach(page: WindowEnd): Attachment {
    const link = linkWindow(this.workbench, (message) => page.send(message))
    this.pages.add(page)
    page.setLink({ state: 'open' })
    if (this.stuckScript) page.setStuckScript(this.stuckScript)
    return {
      // A copy, since the workbench takes plain arrays, and may keep views of them.
      receive: (message) => link.receive(new Uint8Array(message)),
      stopScript: (ticket) => {
        if (typeof ticket === 'number') Atomics.store(this.stopSignal, 0, ticket)
      },
      // The page offers this only for a store that has stopped, and this one stops with its page's server.
      restart: () => undefined,
      detach: () => {
        this.pages.delete(page)
        link.close()
      },
    }
  }

  grantFile(path: string): Promise<string> {
    return Promise.resolve(this.workbench.files.grant(path))
  }

  setStuckScript(script: StuckScript | null): void {
    this.stuckScript = script
    for (const page of this.pages) page.setStuckScript(script)
  }

  /** Closes the engine too. */
  async close(): Promise<void> {
    await Promise.all([this.web.close(), this.workbench.stop()])
  }
}
