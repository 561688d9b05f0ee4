import { readFile } from 'node:fs/promises'
import { join } from 'node:path'
import { z } from 'zod'
import { PRIVATE_FILE, writeAtomically } from '../../engine'
import { setLanguage, t } from '../../language'
import type { preferenceMethods, Preferences } from '../api/preferences'
import { explainingFailure } from './file-failure'
import type { Handlers } from './handlers'
import type { Jobs } from './jobs'

const fileName = 'preferences.json'
const stored = z.record(z.string(), z.unknown())

/** Keeps the window's preferences in the data folder, or for as long as the process lives if there is none. */
export function preferenceHandlers(
  directory: string | undefined,
  jobs: Jobs,
): Handlers<typeof preferenceMethods> {
  const path = directory && join(directory, fileName)
  const preferences = path ? read(path) : Promise.resolve<Preferences>({})
  let lastWrite: Promise<unknown> = Promise.resolve()
  let nextWrite: Promise<void> | undefined

  /** Changes that come during a write share the next one. */
  function save(to: string): Promise<void> {
    nextWrite ??= lastWrite.then(async () => {
      nextWrite = undefined
      const text = JSON.stringify(await preferences, null, 2)
      await writeAtomically(to, PRIVATE_FILE, (file) => file.writeFile(`${text}\n`))
    })
    lastWrite = nextWrite.catch(() => undefined)
    return nextWrite
  }

  return {
    'preferences.list': () => preferences,
    async 'preferences.set'({ name, json }, window) {
      ;(await preferences)[name] = JSON.parse(json)
      // As a job, so that quitting waits for it.
      if (path)
        await jobs.run(fileName, window, () =>
          explainingFailure(t('Cannot write {path}', { path }), save(path)),
        )
      return null
    },
    'preferences.speak': ({ language }) => setLanguage(language).then(() => null),
  }
}

async function read(path: string): Promise<Preferences> {
  try {
    return stored.parse(JSON.parse(await readFile(path, 'utf8')))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT')
      console.error(`${path} cannot be read, so the window starts with its defaults. ${String(error)}`)
    return {}
  }
}
