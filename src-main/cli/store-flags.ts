import { resolve } from 'node:path'
import { Command, InvalidArgumentError, Option } from 'commander'
import { defaultStoreOptions } from '../hosting/launch'
import type { StoreOptions } from '../workbench/store-options'

export interface StoreFlags {
  port: number
  bind: string
  dir: string
  memory?: true
  load?: string
  uiPort?: number
}

const settingsHelp = `
Any other --<setting> <value> is a Redis setting, such as --requirepass secret or --maxmemory 1gb.`

/** A subcommand that starts the store. */
export function storeCommand(name: string): Command {
  const { port, bind, directory } = defaultStoreOptions
  return new Command(name)
    .option('--port <port>', 'the port that apps connect to (0: any free port)', parsePort, port)
    .option('--bind <address>', 'the address to listen on; beyond loopback it needs --requirepass', bind)
    .option('--dir <folder>', 'where the data is kept', directory)
    .addOption(new Option('--memory', 'keep the data nowhere').conflicts('dir'))
    .option('--load <file>', 'import a snapshot first; refused if the store already holds keys')
    .option('--ui-port <port>', "the port of the window's page (0: any free port)", parsePort)
    .allowUnknownOption()
    .allowExcessArguments()
    .addHelpText('after', settingsHelp)
}

export function toStoreOptions(command: Command, portRequired: boolean): StoreOptions {
  const flags = command.opts<StoreFlags>()
  return {
    bind: flags.bind,
    port: flags.port,
    portRequired,
    directory: flags.memory ? null : resolve(flags.dir),
    load: flags.load === undefined ? null : resolve(flags.load),
    settings: parseSettings(command.args),
  }
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535) throw new InvalidArgumentError('A port is 0 to 65535.')
  return Number(text)
}

function parseSettings(words: string[]): Record<string, string> {
  const settings = new Map<string, string>()
  const rest = [...words]
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const [, name, attached] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? []
    if (name === undefined) throw new Error(`Unexpected argument '${word}'. See keyglass --help.`)
    const value = attached ?? (rest[0]?.startsWith('--') ? undefined : rest.shift())
    if (value === undefined) throw new Error(`--${name} is neither an option nor a setting with a value.`)
    settings.set(name.toLowerCase(), value)
  }
  return Object.fromEntries(settings)
}
