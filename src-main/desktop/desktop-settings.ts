import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { z } from 'zod'

const fileName = 'desktop.json'
const stored = z.object({ tray: z.boolean() })

/** Kept in Electron's own folder, since they hold with any data folder or none. */
type DesktopSettings = z.infer<typeof stored>

export function readDesktopSettings(directory: string): DesktopSettings {
  const path = join(directory, fileName)
  try {
    return stored.parse(JSON.parse(readFileSync(path, 'utf8')))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT')
      console.error(`${path} cannot be read, so the tray is off. ${String(error)}`)
    return { tray: false }
  }
}

export function writeDesktopSettings(directory: string, settings: DesktopSettings): void {
  writeFileSync(join(directory, fileName), `${JSON.stringify(settings, null, 2)}\n`)
}
