import { memory, SettingError, type Setting } from './setting-kinds'

/** A client is closed above `hard` unsent bytes, or after `seconds` above `soft`. 0 is no limit. */
type OutputLimit = readonly [hard: number, soft: number, seconds: number]
type OutputLimits = Readonly<Record<'normal' | 'slave' | 'pubsub', OutputLimit>>

const MB = 2 ** 20

/** As in Redis, this much never counts against a limit, so a tiny one cannot lock everyone out. */
export const UNCOUNTED_OUTPUT_BYTES = 16 * 1024

/** `client-output-buffer-limit`. A class that is not named keeps its limits. */
export const outputLimits: Setting<OutputLimits> = {
  initial: { normal: [0, 0, 0], slave: [256 * MB, 64 * MB, 60], pubsub: [32 * MB, 8 * MB, 60] },
  parse(text, current) {
    const words = text.toLowerCase().replaceAll('replica', 'slave').trim().split(/\s+/)
    if (words.length % 4 !== 0)
      throw new SettingError('Wrong number of arguments in buffer limit configuration.')
    const limits = { ...current }
    for (let i = 0; i < words.length; i += 4) {
      const [name = '', ...amounts] = words.slice(i, i + 4)
      if (!Object.hasOwn(limits, name))
        throw new SettingError('Invalid client class specified in buffer limit configuration.')
      Object.assign(limits, { [name]: amounts.map(parseAmount) })
    }
    return limits
  },
  format: (limits) => Object.entries(limits).flat(2).join(' '),
}

function parseAmount(text: string): number {
  try {
    return memory(0).parse(text, 0)
  } catch {
    throw new SettingError('Error in hard, soft or soft_seconds setting in buffer limit configuration.')
  }
}
