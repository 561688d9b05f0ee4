import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { compileFunction } from 'node:vm'
import { gzipSync } from 'node:zlib'
import { extractAll } from '@electron/asar'
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses'
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest'
import config from '../../build/electron-builder.config.js'
import { WireClient } from '../../engine/testing/wire-client'
import { trayIcon } from '../../src-main/desktop/icons'
import { packageRoot } from '../../src-main/hosting/built-files'
import { actAsPage, giveStoreOptions } from './open-desktop'
import { packApp } from './pack-app'
import { standInElectron } from './stand-in-electron'

test.each([
  ['mac', 1024],
  ['win', 512],
])('%s opens .rdb files, and has a square icon of %i pixels to make its own from', (system, size) => {
  expect(config[system].fileAssociations.ext).toBe('rdb')
  const png = readFileSync(join(packageRoot, config.directories.buildResources, config[system].icon))
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([size, size])
})

// electron-builder makes no .deb on Windows.
describe.skipIf(process.platform === 'win32')('the packed app', () => {
  const directory = mkdtempSync(join(tmpdir(), 'keyglass-packed-'))
  // Vitest leaves what is in node_modules to Node, which finds no package there but the stand-in.
  const archive = join(directory, 'node_modules/app')
  const filesIn = (folder) =>
    readdirSync(folder, { recursive: true }).filter((name) => /\.\w+$|LICENSE/.test(name))
  const manifest = () => JSON.parse(readFileSync(join(archive, 'package.json'), 'utf8'))
  let app, installed

  beforeAll(async () => {
    ;({ app, installed } = await packApp(directory))
    extractAll(join(app, 'resources/app.asar'), archive)
  })
  afterAll(() => rmSync(directory, { recursive: true }))

  async function runArchive() {
    const electron = standInElectron()
    const standIn = join(directory, 'node_modules/electron')
    mkdirSync(standIn)
    writeFileSync(join(standIn, 'package.json'), '{ "type": "module", "exports": "./index.js" }')
    writeFileSync(
      join(standIn, 'index.js'),
      `export const { ${Object.keys(electron)} } = globalThis.electron`,
    )
    vi.stubGlobal('electron', electron)
    giveStoreOptions()
    await import(pathToFileURL(join(archive, manifest().main)).href)
    await expect.poll(electron.BrowserWindow.getAllWindows).toHaveLength(1)
    // As in the sandbox, it can require nothing else.
    const { preload } = electron.BrowserWindow.getAllWindows()[0].options.webPreferences
    compileFunction(readFileSync(preload, 'utf8'), ['require'])((name) => ({ electron })[name])
    return actAsPage(electron)
  }

  test('finds its page, preload, icons, Chinese, both threads and Lua in its archive', async () => {
    const { bridge, call, menuItems, protocol, setTray, window, Tray } = await runArchive()
    const [[, serve]] = protocol.handle.mock.calls
    const page = await (await serve(new Request(window.url))).text()
    const links = [...page.matchAll(/(?:src|href)="(.+?)"/g)].map(([, link]) => new URL(link, window.url))
    expect(links.join()).toMatch(/\.png.*\.svg.*\.js/)
    for (const link of links)
      expect([link.href, (await serve(new Request(link))).status]).toEqual([link.href, 200])

    setTray(true)
    const otherTrays = ['darwin', 'win32'].map((platform) => trayIcon(platform).replace(packageRoot, archive))
    for (const path of [
      window.options.webPreferences.preload,
      window.options.icon,
      Tray.shown[0].icon,
      ...otherTrays,
    ])
      expect([path, existsSync(path)]).toEqual([expect.stringContaining(archive), true])

    bridge.setAppearance({ language: 'zh-CN', theme: 'system' })
    await expect.poll(() => menuItems().map(({ label }) => label)).toContain('复制连接 URL')
    const decoded = await call('values.decode', { bytes: gzipSync('[1]') })
    expect(decoded.value.value).toMatchObject({ layers: ['gzip'], format: 'json' })

    const client = await WireClient.connect((await call('store.status', {})).value.port.port)
    const script = "redis.call('SET', 'k', cjson.encode({ 6 * 7 })) return redis.call('GET', 'k')"
    expect(await client.call(['EVAL', script, 0])).toBe('[42]')
    client.close()
  })

  test('holds no packages, sources, command line, updater or language that it does not speak', () => {
    const needed =
      /^package\.json$|^out\/(main|preload|worker|codecs|renderer)\/.*\.(c?js|css|html|json|png|svg|wasm)$/
    expect(filesIn(archive).filter((name) => !needed.test(name))).toEqual([])
    expect(filesIn(archive).filter((name) => /\/(cli|web-host|library|served-window)\b/.test(name))).toEqual(
      [],
    )
    expect(readdirSync(join(app, 'resources'))).toEqual(['app.asar', 'apparmor-profile', 'licenses'])
    expect(readdirSync(join(app, 'locales'))).toEqual(['en-US.pak', 'zh-CN.pak'])
  })

  test('comes with its own licence, and those of what it bundles', () => {
    const folder = join(app, 'resources/licenses')
    const text = filesIn(folder)
      .map((name) => readFileSync(join(folder, name), 'utf8'))
      .join()
    const names = ['The Keyglass authors', 'mrmime', 'ioredis', 'cborg', 'naive-ui', 'PUC-Rio', 'Zstandard']
    expect(names.filter((name) => !text.includes(name))).toEqual([])
    expect(filesIn(folder)).toContain('worker/lua.wasm.license')
  })

  test('can be neither run as Node, nor inspected, nor given other code', async () => {
    const wire = await getCurrentFuseWire(join(app, 'keyglass-desktop'))
    const isOn = (name) => wire[FuseV1Options[name]] === '1'.charCodeAt(0)
    expect(Object.keys(FuseV1Options).filter(isOn)).toEqual([
      'EnableEmbeddedAsarIntegrityValidation',
      'OnlyLoadAppFromAsar',
    ])
  })

  test("the .deb opens .rdb files by path, and its entry has the window's name and an icon", () => {
    const entry = installed.get(`/usr/share/applications/${manifest().desktopName}`).split('\n')
    expect(entry).toContain('Exec=/opt/Keyglass/keyglass-desktop %F')
    expect(entry).toContain('MimeType=application/x-redis-rdb;')
    expect(installed.get('/usr/share/mime/packages/keyglass-desktop.xml')).toMatch(
      /x-redis-rdb">\s*<glob pattern="\*\.rdb"/,
    )
    expect(entry).toContain('Icon=keyglass-desktop')
    for (const size of ['16x16', '48x48', '512x512'])
      expect([...installed.keys()]).toContain(`/usr/share/icons/hicolor/${size}/apps/keyglass-desktop.png`)
  })
})
