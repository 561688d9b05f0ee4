import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { defaultStoreOptions, desktopReadyLine, storeOptionsVariable } from '../hosting/launch'
import { comesWithElectron, findElectron, runElectron } from './electron'

let root: string
beforeEach(() => void (root = realpathSync(mkdtempSync(join(tmpdir(), 'keyglass-test-')))))
afterEach(() => {
  rmSync(root, { recursive: true })
  vi.unstubAllEnvs()
})

/** Node stands in for Electron's binary, and the script for the app. */
function launch(script: string) {
  writeFileSync(join(root, 'index.js'), script)
  return runElectron(process.execPath, root, defaultStoreOptions)
}

test('Electron is found only once its binary has been downloaded', () => {
  const folder = join(root, 'node_modules/electron')
  mkdirSync(join(folder, 'dist'), { recursive: true })
  writeFileSync(join(folder, 'package.json'), '{}')
  expect(findElectron(root)).toBeNull()
  writeFileSync(join(folder, 'path.txt'), 'electron')
  expect(findElectron(root)).toBeNull()
  writeFileSync(join(folder, 'dist/electron'), '')
  expect(findElectron(root)).toBe(join(folder, 'dist/electron'))
})

test('the Electron of a project that has installed Keyglass is left alone', () => {
  mkdirSync(join(root, 'node_modules/electron'), { recursive: true })
  expect(comesWithElectron(root)).toBe(true)
  expect(comesWithElectron(join(root, 'node_modules/keyglass'))).toBe(false)
})

test('a launch that dies before it is ready gives the cause in one line', async () => {
  const outcome = await launch(`
    console.error('[1:0101/1.2:FATAL:sandbox.cc(1)] No usable sandbox! It is off. Read this page.')
    console.error('#0 0x1234 a stack')
    process.exit(133)`)
  expect(outcome).toEqual({ started: false, reason: 'No usable sandbox! It is off' })
})

test('a binary that cannot be run counts as not started', async () => {
  const outcome = await runElectron(join(root, 'missing'), root, defaultStoreOptions)
  expect(outcome).toEqual({ started: false, reason: expect.stringContaining('ENOENT') })
})

test('once it is ready, its exit code is passed on', async () => {
  const outcome = await launch(`console.log('${desktopReadyLine}'); process.exitCode = 3`)
  expect(outcome).toEqual({ started: true, exitCode: 3 })
})

test('it gets the options, and is never told to act as plain Node', async () => {
  vi.stubEnv('ELECTRON_RUN_AS_NODE', '1')
  const outcome = await launch(`
    const assert = require('node:assert')
    assert.equal(JSON.parse(process.env.${storeOptionsVariable}).port, 6379)
    assert.equal(process.env.ELECTRON_RUN_AS_NODE, undefined)`)
  expect(outcome).toEqual({ started: true, exitCode: 0 })
})
