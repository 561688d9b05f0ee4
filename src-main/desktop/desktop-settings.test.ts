import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { temporaryFolder } from '../../engine/testing/temporary-folder'
import { readDesktopSettings } from './desktop-settings'

test.each(['', '{"tray":tr', '{"tray":"no"}', 'null'])(
  'the file "%s" is named, and leaves the tray off',
  (text) => {
    const directory = temporaryFolder()
    const complain = vi.spyOn(console, 'error').mockImplementation(() => {})
    writeFileSync(join(directory, 'desktop.json'), text)
    expect(readDesktopSettings(directory)).toEqual({ tray: false })
    expect(complain).toHaveBeenCalledWith(expect.stringContaining('desktop.json cannot be read'))
  },
)
