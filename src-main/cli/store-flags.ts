import { existsSync } from 'node:fs'
import { isIP } from 'node:net'
import { resolve } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { defaultStoreOptions } from '../hosting/launch'
import { isUrl, type StoreOptions } from '../workbench/store/store-options'
import { hideCommandLine, withoutLogin } from './hide-passwords'

export interface StoreFlags {
  port: number
  bind: string
  dir: string
  memory?: true
  recover?: true
  load?: string
  open?: string[]
  uiPort?: number
}

/** As in redis-server, their first word is followed by numbers or sizes, and they add up when repeated. */
const LIST_SETTING = /^(save|client-output-buffer-limit|replicaof|slaveof)$/
const AMOUNT = /^\d+[a-z]{0,2}$/i

const settingsHelp = `
Any other --<setting> <value> is a Redis setting, such as --requirepass secret or --maxmemory 1gb.

Exits with 0 once it is stopped (Ctrl-C, SIGTERM or SHUTDOWN), and with 1 if it cannot start or save.`

/** A subcommand that starts the store. */
export function storeCommand(name: string): Command {
  const { port, bind, directory } = defaultStoreOptions
  return new Command(name)
    .option('--port <port>', 'the port that apps connect to (0: any free port)', parsePort, port)
    .option('--bind <address>', 'the address to listen on; beyond loopback it needs --requirepass', bind)
    .option('--dir <folder>', 'where the data is kept', directory)
    .addOption(new Option('--memory', 'keep the data nowhere').conflicts('dir'))
    .option('--recover', 'if the data is damaged, go on with what can be read, and keep a copy of the files')
    .option('--load <file>', 'import a snapshot first; refused if the store already holds keys')
    .option(
      '--open <file|url>',
      'show a snapshot or a redis:// server in a tab',
      (file, files: string[] | undefined) => [...(files ?? []), file],
    )
    .option('--ui-port <port>', "the port of the window's page (0: any free port)", parsePort)
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText('after', settingsHelp)
}

/** A window takes files and URLs to open as plain arguments too, and can offer another port. */
export function toStoreOptions(command: Command, use: 'window' | 'serve'): StoreOptions {
  const flags = command.opts<StoreFlags>()
  const { settings, files } = parseArguments(command.args)
  for (const word of files) checkPlainArgument(word, use)
  if (flags.load !== undefined && isUrl(flags.load))
    throw new Error('--load takes a file. To browse a server, name its URL with --open.')
  const open = [...(flags.open ?? []), ...files].map(targetOf)
  if (open.some(isUrl)) hideCommandLine()
  return {
    bind: flags.bind,
    port: flags.port,
    portRequired: use === 'serve',
    directory: flags.memory ? null : resolve(flags.dir),
    recover: flags.recover,
    load: flags.load === undefined ? null : resolve(flags.load),
    open,
    settings,
  }
}

function checkPlainArgument(word: string, use: 'window' | 'serve'): void {
  const refuse = (why: string): never => {
    throw new Error(`Unexpected argument '${withoutLogin(word)}'${why}. See keyglass --help.`)
  }
  if (word.endsWith('.conf')) refuse(': Keyglass reads no configuration file. Give its settings as options')
  if (isIP(word.replace(/^-/, ''))) refuse(': an address goes after --bind, which takes only one')
  if (use === 'serve') refuse('')
  if (!isUrl(word) && !existsSync(word)) refuse(': it is neither a command nor a file')
}

function targetOf(word: string): string {
  if (isUrl(word)) return word
  if (!existsSync(word)) throw new Error(`Cannot open ${withoutLogin(word)}: no such file.`)
  return resolve(word)
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is 0 to 65535.')
  return Number(text)
}

function parseArguments(words: string[]): { settings: Record<string, string>; files: string[] } {
  const files: string[] = []
  const settings = new Map<string, string>()
  const rest = [...words]
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? []
    if (name === undefined) {
      files.push(word)
      continue
    }
    const value = attached ?? (rest[0]?.startsWith('--') ? undefined : rest.shift())
    if (value === undefined) throw new Error(`--${name} is neither an option nor a setting with a value.`)
    const setting = name.toLowerCase()
    const parts = [value]
    if (LIST_SETTING.test(setting)) {
      while (AMOUNT.test(rest[0] ?? '')) parts.push(rest.shift()!)
      if (settings.has(setting)) parts.unshift(settings.get(setting)!)
    }
    settings.set(setting, parts.join(' '))
  }
  return { settings: Object.fromEntries(settings), files }
}
