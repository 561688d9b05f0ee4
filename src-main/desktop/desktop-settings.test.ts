import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { readDesktopSettings } from './desktop-settings'

test.each(['', '{"tray":tr', '{"tray":"no"}', 'null'])(
  'the file "%s" is named, and leaves the tray off',
  (text) => {
    const directory = mkdtempSync(join(tmpdir(), 'keyglass-test-'))
    onTestFinished(() => rmSync(directory, { recursive: true }))
    const complain = vi.spyOn(console, 'error').mockImplementation(() => {})
    writeFileSync(join(directory, 'desktop.json'), text)
    expect(readDesktopSettings(directory)).toEqual({ tray: false })
    expect(complain).toHaveBeenCalledWith(expect.stringContaining('desktop.json cannot be read'))
  },
)
