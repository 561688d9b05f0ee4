import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { matchesGlob } from '../../base/glob'
import { dumpLibraries, restoreLibraries } from '../../persistence/dump'
import type { CommandContext } from '../context'
import { wrongSubcommandArguments } from '../errors'
import type { ContainerDefinition } from '../table/command'
import { busy, killing } from './kill'

const LONGEST_NAME = 2 ** 20

export const functionCommand: ContainerDefinition = {
  name: 'FUNCTION',
  summary: 'Manage libraries of Lua functions, which are saved with the data.',
  subcommands: [
    {
      syntax: 'FUNCTION LOAD [REPLACE] function-code',
      summary: 'Add a library, and give its name.',
      flags: ['write', 'denyoom', 'noscript'],
      run: load,
    },
    {
      syntax: 'FUNCTION DELETE library-name',
      summary: 'Remove a library with its functions.',
      flags: ['write', 'noscript'],
      run: ({ server, args, reply }) => {
        if (!server.scripting.libraries.delete(args.at(2).excerpt(LONGEST_NAME))) {
          throw new CommandError('ERR Library not found')
        }
        reply.ok()
      },
    },
    {
      syntax: 'FUNCTION FLUSH [ASYNC | SYNC]',
      summary: 'Remove all libraries.',
      flags: ['write', 'noscript'],
      run: ({ server, args, reply }) => {
        if (args.length > 3) throw wrongSubcommandArguments(args)
        if (args.has(2) && !/^A?SYNC$/.test(args.keyword(2))) {
          throw new CommandError('ERR FUNCTION FLUSH only supports SYNC|ASYNC option')
        }
        server.scripting.libraries.flush()
        reply.ok()
      },
    },
    {
      syntax: 'FUNCTION LIST [LIBRARYNAME library-name-pattern] [WITHCODE]',
      summary: 'Describe the libraries and their functions.',
      flags: ['noscript'],
      run: list,
    },
    {
      syntax: 'FUNCTION DUMP',
      summary: 'Give all libraries as a payload for FUNCTION RESTORE.',
      flags: ['noscript'],
      run: ({ keyspace, reply }) => reply.bulk(dumpLibraries(keyspace.libraries.sources)),
    },
    {
      syntax: 'FUNCTION RESTORE serialized-value [FLUSH | APPEND | REPLACE]',
      summary: 'Add all the libraries of a payload, or none.',
      flags: ['write', 'denyoom', 'noscript'],
      run: restore,
    },
    {
      syntax: 'FUNCTION STATS',
      summary: 'Name the function that is running, and count libraries and functions.',
      flags: ['noscript', 'allow_busy'],
      run: stats,
    },
    {
      syntax: 'FUNCTION KILL',
      summary: 'End a function that has overrun, unless it has written.',
      flags: ['noscript', 'allow_busy'],
      run: killing('function'),
    },
  ],
}

function load({ server, args, reply }: CommandContext): void {
  const last = args.length - 1
  for (let at = 2; at < last; at++) {
    if (args.keyword(at) !== 'REPLACE') throw new CommandError(`ERR Unknown option given: ${args.quote(at)}`)
  }
  const [name] = server.scripting.libraries.install([args.at(last)], last > 2 ? 'replace' : 'new')
  reply.text(name!)
}

function list({ server, args, reply }: CommandContext): void {
  let pattern: Bytes | undefined
  let withCode = false
  for (let at = 2; args.has(at); at++) {
    const option = args.keyword(at)
    if (option === 'WITHCODE' && !withCode) withCode = true
    else if (option !== 'LIBRARYNAME' || pattern)
      throw new CommandError(`ERR Unknown argument ${args.quote(at)}`)
    else if (args.has(++at)) pattern = Bytes.of(args.at(at).excerpt(LONGEST_NAME).toLowerCase())
    else throw new CommandError('ERR library name argument was not given')
  }
  const libraries = [...server.scripting.libraries.all.values()].filter(
    ({ name }) => !pattern || matchesGlob(pattern, Bytes.of(name.toLowerCase())),
  )
  reply.array(libraries.length)
  for (const { name, functions, source } of libraries) {
    reply.map(withCode ? 4 : 3)
    for (const word of ['library_name', name, 'engine', 'LUA', 'functions']) reply.text(word)
    reply.array(functions.size)
    for (const { name, description, flags } of functions.values()) {
      reply.map(3)
      for (const word of ['name', name, 'description', description, 'flags']) reply.tree(word)
      reply.set(flags.length)
      for (const flag of flags) reply.status(flag)
    }
    if (withCode) for (const word of ['library_code', source]) reply.text(word)
  }
}

const PAYLOAD_FAULTS = {
  footer: 'ERR DUMP payload version or checksum are wrong',
  type: 'ERR given type is not a function',
  data: 'ERR Failed loading library payload',
}

function restore({ server, args, reply }: CommandContext): void {
  if (args.length > 4) throw wrongSubcommandArguments(args)
  const policy = args.has(3) ? args.keyword(3).toLowerCase() : 'append'
  if (policy !== 'append' && policy !== 'replace' && policy !== 'flush') {
    throw new CommandError('ERR Wrong restore policy given, value should be either FLUSH, APPEND or REPLACE.')
  }
  const sources = restoreLibraries(args.at(2))
  if (typeof sources === 'string') throw new CommandError(PAYLOAD_FAULTS[sources])
  server.scripting.libraries.install(sources, policy)
  reply.ok()
}

function stats({ server, reply }: CommandContext): void {
  const { running, libraries } = server.scripting
  if (running?.request.kind === 'script') throw busy('script')
  reply.tree({
    running_script: running
      ? {
          name: running.request.program.name,
          command: running.request.args.slice(0),
          duration_ms: Math.floor(running.elapsedMilliseconds),
        }
      : null,
    engines: { LUA: { libraries_count: libraries.all.size, functions_count: libraries.functionCount } },
  })
}
