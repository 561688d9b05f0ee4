import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Arch, build, Platform } from 'electron-builder'
import { repositoryRoot } from '../support/keyglass-process'

const configFile = join(repositoryRoot, 'build/electron-builder.config.js')

/** The fuses follow this mark in Electron's binary: a version, their count, and a digit for each. */
const fuseMark = 'dL7pKGdnNz796PbbjQWNKmHXBZaB9tsX'
const fusesAsShipped = '\x01\x09101100011'

/**
 * Runs electron-builder with the real configuration, as far as it goes without downloads: Electron is a file that
 * holds only fuses, and the .deb is not made, though its list of files and its desktop entry are.
 * It rejects a configuration that does not fit its schema, for any of the three systems.
 */
export async function packApp(directory: string) {
  const electronDist = join(directory, 'electron')
  mkdirSync(electronDist)
  writeFileSync(join(electronDist, 'electron'), fuseMark + fusesAsShipped)
  mkdirSync(join(electronDist, 'locales'))
  for (const locale of ['de', 'en-US', 'zh-CN'])
    writeFileSync(join(electronDist, `locales/${locale}.pak`), '')

  /** What the .deb would install, by path, except the app's own folder. */
  const installed = new Map<string, string>()
  await build({
    projectDir: repositoryRoot,
    targets: Platform.LINUX.createTarget(null, Arch.x64),
    publish: 'never',
    config: { extends: configFile, electronDist, directories: { output: join(directory, 'dist') } },
    async effectiveOptionComputed([fpmArguments]) {
      for (const [from, to] of fpmArguments.map((word) => word.split('=')))
        if (to?.startsWith('/usr/')) installed.set(to, readFileSync(from, 'utf8'))
      return true
    },
  })
  return { app: join(directory, 'dist/linux-unpacked'), installed }
}
