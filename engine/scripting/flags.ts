import { CommandError } from '../base/command-error'
import { splitInline } from '../protocol/inline'

/** In the order that FUNCTION LIST gives them. */
export const SCRIPT_FLAGS = ['no-writes', 'allow-oom', 'allow-stale', 'no-cluster', 'allow-cross-slot-keys']

const NAME = /^\w+$/
const badName = new CommandError(
  'ERR Library names can only contain letters, numbers, or underscores(_) and must be at least one character long',
)

/** Libraries and functions are named alike. */
export function checkName(name: string): void {
  if (!NAME.test(name)) throw badName
}

/** The words of the `#!` line. Undefined when it has no end, or its quotes do not balance. */
function shebangWords(source: string): string[] | undefined {
  const end = source.indexOf('\n')
  return end < 0 ? undefined : splitInline(source.slice(0, end))
}

/** The code after the `#!` line, with its line numbers kept. */
export function withoutShebang(source: string): string {
  return source.startsWith('#!') ? source.slice(source.indexOf('\n')) : source
}

/** Undefined for a script without a `#!` line, which may try anything. */
export function scriptFlags(source: string): string[] | undefined {
  if (!source.startsWith('#!')) return undefined
  if (!source.includes('\n')) throw new CommandError('ERR Invalid script shebang')
  const [engine, ...options] = shebangWords(source) ?? []
  if (engine === undefined) throw new CommandError('ERR Invalid engine in script shebang')
  if (engine !== '#!lua') throw new CommandError(`ERR Unexpected engine in script shebang: ${engine}`)
  return options.flatMap((option) => {
    if (!option.startsWith('flags=')) throw new CommandError(`ERR Unknown lua shebang option: ${option}`)
    const flags = option === 'flags=' ? [] : option.slice('flags='.length).split(',')
    const unknown = flags.find((flag) => !SCRIPT_FLAGS.includes(flag))
    if (unknown !== undefined) throw new CommandError(`ERR Unexpected flag in script shebang: ${unknown}`)
    return flags
  })
}

export function libraryName(source: string): string {
  if (!source.startsWith('#!')) throw new CommandError('ERR Missing library metadata')
  const [first, ...options] = shebangWords(source) ?? []
  if (first === undefined) throw new CommandError('ERR Invalid library metadata')
  let name: string | undefined
  for (const option of options) {
    if (!/^name=/i.test(option)) throw new CommandError(`ERR Invalid metadata value given: ${option}`)
    if (name !== undefined) {
      throw new CommandError('ERR Invalid metadata value, name argument was given multiple times')
    }
    name = option.slice('name='.length)
  }
  if (name === undefined) throw new CommandError('ERR Library name was not given')
  checkName(name)
  const engine = first.slice(2)
  if (engine.toLowerCase() !== 'lua') throw new CommandError(`ERR Engine '${engine}' not found`)
  return name
}
