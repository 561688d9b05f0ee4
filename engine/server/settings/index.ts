import { CommandError } from '../../base/command-error'
import type { SettingsAccess } from '../../commands/services'
import { isLoopback } from '../network/loopback'
import { COPIED_FLAGS } from './copied-flags'
import { SETTINGS, type SettingName, type SettingValues } from './setting-definitions'
import { SettingError, type Setting } from './setting-kinds'

const definitions = Object.entries(SETTINGS) as [SettingName, Setting<unknown>][]

const byName = new Map<string, { name: SettingName; setting: Setting<unknown> }>()
for (const [name, setting] of definitions) {
  byName.set(name, { name, setting })
  if (setting.olderName) byName.set(setting.olderName, { name, setting })
}

export class Settings implements SettingsAccess {
  readonly names = [...byName.keys()]
  /** Always the same object, so a reader may keep it. */
  readonly values = Object.fromEntries(
    definitions.map(([name, { initial }]) => [name, initial]),
  ) as SettingValues

  private readonly listeners: (() => void)[]

  constructor(apply: () => void) {
    this.listeners = [apply]
  }

  /** Lasts as long as the store. */
  listen(listener: () => void): void {
    this.listeners.push(listener)
  }

  /** Takes over the values of an earlier store in the same place. */
  adopt(values: SettingValues): void {
    Object.assign(this.values, values)
    this.onChange()
  }

  get(anyName: string): string {
    const { name, setting } = byName.get(anyName)!
    return setting.format(this.values[name])
  }

  /** As on the command line. Throws an error that names the cause. */
  set(anyName: string, text: string): void {
    const flag = COPIED_FLAGS.get(anyName.toLowerCase())
    if (flag?.takes.includes(text.toLowerCase())) return
    if (flag) throw new Error(`${anyName}: ${flag.whyNoOther}`)
    const entry = byName.get(anyName.toLowerCase())
    if (!entry) throw new Error(`There is no setting named ${anyName}`)
    if (entry.setting.changes === 'never') throw new Error(`${anyName} cannot be given as a setting`)
    try {
      // Settings hold bytes, as they do when CONFIG SET brings them.
      Object.assign(this.values, {
        [entry.name]: entry.setting.parse(Buffer.from(text).toString('latin1'), this.values[entry.name]),
      })
    } catch (error) {
      throw error instanceof SettingError ? new Error(`${anyName}: ${error.message}`) : error
    }
    this.onChange()
  }

  change(changes: readonly (readonly [string, string])[]): void {
    const seen = new Set<string>()
    const entries = changes.map(([given, text]) => {
      const entry = byName.get(given.toLowerCase())
      if (!entry)
        throw new CommandError(`ERR Unknown option or number of arguments for CONFIG SET - '${given}'`)
      if (entry.setting.changes) throw failure(given, "can't set immutable config")
      if (seen.has(given.toLowerCase())) throw failure(given, 'duplicate parameter')
      seen.add(given.toLowerCase())
      return { ...entry, given, text }
    })
    const parsed = entries.map(({ name, setting, given, text }) => {
      try {
        if (name === 'requirepass' && text === '' && !isLoopback(this.values.bind)) {
          throw new SettingError('other machines can reach this store, so it needs a password')
        }
        return [name, setting.parse(text, this.values[name])]
      } catch (error) {
        throw error instanceof SettingError ? failure(given.toLowerCase(), error.message) : error
      }
    })
    Object.assign(this.values, Object.fromEntries(parsed))
    this.onChange()
  }

  private onChange(): void {
    for (const listener of this.listeners) listener()
  }
}

function failure(name: string, why: string): CommandError {
  return new CommandError(`ERR CONFIG SET failed (possibly related to argument '${name}') - ${why}`)
}
