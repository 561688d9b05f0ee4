import { mkdirSync } from 'node:fs'
import { test as base, expect, type Page } from '@playwright/test'
import { Redis } from 'ioredis'
import type { StoreOptions } from '../../src-main/workbench/store/store-options'
import { freePort } from './keyglass-process'
import { startNewest, startStandalone, type TestServer } from './remote-servers'
import { openInBrowser, openInElectron, type HostedWindow } from './window-hosts'

export { expect }

type LaunchOptions = Partial<Pick<StoreOptions, 'port' | 'directory' | 'load' | 'open' | 'settings'>>

export interface App {
  page: Page
  /** Where apps reach the store. */
  port: number
  /** Answers the file chooser that `trigger` opens. */
  chooseFile(path: string, trigger: () => Promise<unknown>): Promise<void>
  /** Returns the path of the file that `trigger` has the window save. */
  receiveFile(trigger: () => Promise<unknown>, extension?: string): Promise<string>
  /** Needed only to start again within a test. */
  quit(): Promise<void>
  /** Ends it with SIGKILL, as a crash would. */
  kill(): Promise<void>
}

interface Fixtures {
  /** For `test.use`: how `app` is started. By default it is empty, in memory and on a free port. */
  store: LaunchOptions
  /** Console errors and warnings fail the test, except those that match a pattern pushed here. */
  expectedConsoleErrors: RegExp[]
  /** For a test that starts Keyglass itself, in place of using `app`, `page` and `redis`. */
  launch: (options?: LaunchOptions) => Promise<App>
  /** Set by the `server` project: `app` shows a real server, unlocked, and `redis` is a client of that. */
  onServer: boolean
  /** Empty at first: Redis 8.8 for a test tagged `@newest`, otherwise the one on the PATH. */
  server: TestServer | null
  app: App
  /** A client on the store's port, as an app would have. */
  redis: Redis
}

const electron = process.env.KEYGLASS_TEST_ELECTRON

/** Playwright starts a browser for any test that names one, so under Electron none is named. */
const withHost = base.extend<{
  open: (store: StoreOptions, watch: (page: Page) => void) => Promise<HostedWindow>
}>({
  open: electron
    ? ({ colorScheme, locale, viewport }, use, testInfo) =>
        use(async (store, watch) => {
          const hosted = await openInElectron(testInfo.outputPath('profile'), store, watch, locale)
          await hosted.page.emulateMedia({ colorScheme })
          await hosted.page.setViewportSize(viewport!)
          return hosted
        })
    : ({ browser }, use) => use((store, watch) => openInBrowser(browser, store, watch)),
})

/** Each test gets a Keyglass of its own: in Electron where that runs, otherwise in the web host. */
export const test = withHost.extend<Fixtures, { servers: Map<boolean, TestServer> }>({
  onServer: [false, { option: true }],

  servers: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const byNewness = new Map<boolean, TestServer>()
      await use(byNewness)
      await Promise.all([...byNewness.values()].map((server) => server.stop()))
    },
    { scope: 'worker' },
  ],

  server: async ({ onServer, servers }, use, { tags }) => {
    if (!onServer) return use(null)
    const isNewest = tags.includes('@newest')
    const server =
      servers.get(isNewest) ?? (await (isNewest ? startNewest('redis-server') : startStandalone()))
    servers.set(isNewest, server)
    await use(server)
    await server.admin.flushall()
  },

  store: [{}, { option: true }],

  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  expectedConsoleErrors: ({}, use) => use([]),

  launch: async ({ open, expectedConsoleErrors }, use, testInfo) => {
    const problems: string[] = []
    const watch = (page: Page) => {
      page.on('pageerror', (error) => problems.push(error.stack ?? error.message))
      page.on('console', (message) => {
        if (message.type() === 'error' || message.type() === 'warning') problems.push(message.text())
      })
    }
    const running = new Set<HostedWindow>()
    const quit = async (hosted: HostedWindow) => {
      if (running.delete(hosted)) await hosted.quit()
    }
    let received = 0

    await use(async (options) => {
      const defaults = { bind: '127.0.0.1', portRequired: false, directory: null, load: null, settings: {} }
      const store = { ...defaults, port: await freePort(), ...options }
      const hosted = await open(store, watch)
      running.add(hosted)
      return {
        page: hosted.page,
        port: store.port,
        chooseFile: hosted.chooseFile,
        async receiveFile(trigger, extension = 'rdb') {
          mkdirSync(testInfo.outputDir, { recursive: true })
          const path = testInfo.outputPath(`received-${++received}.${extension}`)
          await hosted.saveFile(path, trigger)
          return path
        },
        quit: () => quit(hosted),
        async kill() {
          running.delete(hosted)
          await hosted.kill()
        },
      }
    })

    await Promise.all([...running].map(quit))
    const unexpected = problems.filter((text) => !expectedConsoleErrors.some((pattern) => pattern.test(text)))
    expect(unexpected, 'errors and warnings in the console').toEqual([])
  },

  app: async ({ launch, store, server }, use) => {
    const app = await launch(server ? { ...store, open: [server.url] } : store)
    if (server) {
      await app.page.getByRole('button', { name: 'Unlock…' }).click()
      await app.page.getByRole('dialog').getByRole('button', { name: 'Unlock' }).click()
      await expect(app.page.getByRole('button', { name: 'New key', exact: true })).toBeVisible()
    }
    await use(app)
  },

  page: ({ app }, use) => use(app.page),

  redis: async ({ app, store, server }, use) => {
    // RESP2, so that replies have the shapes that ioredis documents.
    const redis = new Redis({
      host: '127.0.0.1',
      port: server?.port ?? app.port,
      password: store.settings?.requirepass,
      protocol: 2,
    })
    await use(redis)
    redis.disconnect()
  },
})
