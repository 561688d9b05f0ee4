import { Bytes } from '../../base/bytes'
import { INT64_MAX, parseInt64, type Int64 } from '../../base/int64'

/** A value that a setting does not take. The message is Redis's, and follows the setting's name. */
export class SettingError extends Error {}

export interface Setting<Value> {
  initial: Value
  parse(text: string, current: Value): Value
  format(value: Value): string
  /** `at-start` is set on the command line only; `never` only reports how the store is. */
  changes?: 'at-start' | 'never'
  olderName?: string
  whyFixed?: string
  /** Where `initial` depends on the machine. */
  initialInWords?: string
}

export function integer(initial: number, min: Int64 = 0, max: Int64 = INT64_MAX): Setting<number> {
  return {
    initial,
    parse: (text) =>
      within(parseInt64(Bytes.of(text)), min, max, "argument couldn't be parsed into an integer"),
    format: formatInteger,
  }
}

const MEMORY_UNITS: Partial<Record<string, number>> = {
  '': 1,
  b: 1,
  k: 1e3,
  kb: 2 ** 10,
  m: 1e6,
  mb: 2 ** 20,
  g: 1e9,
  gb: 2 ** 30,
}

/** A number of bytes, which may be written as `64mb`. */
export function memory(initial: number, min: Int64 = 0, max: Int64 = INT64_MAX): Setting<number> {
  const parse = (text: string): number => {
    const [, digits, unitName = ''] = /^(\d{1,20})([a-z]{0,2})$/.exec(text.toLowerCase()) ?? []
    const unit = MEMORY_UNITS[unitName]
    const bytes = digits && unit ? BigInt(digits) * BigInt(unit) : undefined
    return within(bytes, min, max, 'argument must be a memory value')
  }
  return { initial, parse, format: formatInteger }
}

export function text(initial: string): Setting<string> {
  return { initial, parse: (value) => value, format: (value) => value }
}

export function oneOf<const Choice extends string>(
  initial: Choice,
  choices: readonly Choice[],
): Setting<Choice> {
  const parse = (value: string): Choice => {
    const choice = choices.find((candidate) => candidate === value.toLowerCase())
    if (!choice) throw new SettingError(`argument(s) must be one of the following: ${choices.join(', ')}`)
    return choice
  }
  return { initial, parse, format: (value) => value }
}

export function yesOrNo(initial: 'yes' | 'no'): Setting<string> {
  const parse = (value: string): string => {
    if (!/^(yes|no)$/i.test(value)) throw new SettingError("argument must be 'yes' or 'no'")
    return value.toLowerCase()
  }
  return { ...text(initial), parse }
}

/** A Redis setting that keeps its value here. Setting it to that value is allowed, since apps do. */
export function fixed(value: string, why: string): Setting<string> {
  const parse = (given: string, current: string): string => {
    if (given.toLowerCase() !== current) throw new SettingError(why)
    return current
  }
  return { ...text(value), parse, whyFixed: why }
}

function within(value: Int64 | undefined, min: Int64, max: Int64, unparsed: string): number {
  if (value === undefined) throw new SettingError(unparsed)
  if (value < min || value > max) {
    throw new SettingError(`argument must be between ${min.toString()} and ${max.toString()} inclusive`)
  }
  return Number(value)
}

function formatInteger(value: number): string {
  return (value >= 2 ** 63 ? INT64_MAX : BigInt(value)).toString()
}
