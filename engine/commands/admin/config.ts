import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { matchesGlob } from '../../base/glob'
import type { CommandContext } from '../context'
import { syntaxError } from '../errors'
import type { ContainerDefinition } from '../table/command'

const FLAGS = ['admin', 'noscript', 'loading', 'stale'] as const

export const configCommand: ContainerDefinition = {
  name: 'CONFIG',
  summary: "Read and change the store's settings.",
  subcommands: [
    {
      syntax: 'CONFIG GET parameter [parameter ...]',
      summary: 'Read the settings whose names match.',
      flags: FLAGS,
      run: getSettings,
    },
    {
      syntax: 'CONFIG SET parameter value [parameter value ...]',
      summary: 'Change settings until the store stops: all of them, or none.',
      flags: FLAGS,
      run: ({ args, server, reply }) => {
        if (args.length % 2 !== 0) throw syntaxError
        const words = args.slice(2).map(String)
        server.settings.change(
          words.flatMap((name, i) => (i % 2 === 0 ? [[name, words[i + 1]!] as const] : [])),
        )
        reply.ok()
      },
    },
    {
      syntax: 'CONFIG RESETSTAT',
      summary: 'Set the counters of INFO back to zero.',
      flags: FLAGS,
      run: ({ server, reply }) => {
        server.resetStatistics()
        reply.ok()
      },
    },
    {
      syntax: 'CONFIG REWRITE',
      summary: 'Refused: the store has no configuration file.',
      flags: FLAGS,
      run: () => {
        throw new CommandError('ERR The server is running without a config file')
      },
    },
  ],
}

function getSettings({ args, server: { settings }, reply }: CommandContext): void {
  const found = new Map<string, string>()
  for (const asked of args.slice(2).map(String)) {
    const pattern = Bytes.of(asked.toLowerCase())
    for (const name of settings.names) {
      // A name asked for in full comes back as it was spelled.
      if (!found.has(name) && matchesGlob(pattern, Bytes.of(name)))
        found.set(name, /[*?[]/.test(asked) ? name : asked)
    }
  }
  reply.tree(Object.fromEntries([...found].map(([name, spelling]) => [spelling, settings.get(name)])))
}
