import { CommandError } from '../../base/command-error'
import type { ContainerDefinition } from '../table/command'
import { killing } from './kill'

export const scriptCommand: ContainerDefinition = {
  name: 'SCRIPT',
  summary: 'Manage the cache of Lua scripts.',
  subcommands: [
    {
      syntax: 'SCRIPT LOAD script',
      summary: 'Compile a script without running it, and give its SHA-1 for EVALSHA.',
      flags: ['noscript', 'stale'],
      run: ({ server, args, reply }) => reply.text(server.scripting.scripts.add(args.at(2), true).name),
    },
    {
      syntax: 'SCRIPT EXISTS sha1 [sha1 ...]',
      summary: 'Tell for each SHA-1 whether its script is cached.',
      flags: ['noscript'],
      run: ({ server, args, reply }) => {
        reply.array(args.length - 2)
        for (const sha of args.slice(2))
          reply.flag(server.scripting.scripts.has(sha.excerpt(64).toLowerCase()))
      },
    },
    {
      syntax: 'SCRIPT FLUSH [ASYNC | SYNC]',
      summary: 'Forget all cached scripts.',
      flags: ['noscript'],
      run: ({ server, args, reply }) => {
        if (args.length > 3 || (args.has(2) && !/^A?SYNC$/.test(args.keyword(2)))) {
          throw new CommandError('ERR SCRIPT FLUSH only support SYNC|ASYNC option')
        }
        server.scripting.scripts.flush()
        reply.ok()
      },
    },
    {
      syntax: 'SCRIPT KILL',
      summary: 'End a script that has overrun, unless it has written.',
      flags: ['noscript', 'allow_busy'],
      run: killing('script'),
    },
    {
      syntax: 'SCRIPT DEBUG <YES | SYNC | NO>',
      summary: 'Only NO is taken: there is no Lua debugger.',
      flags: ['noscript'],
      run: ({ args, reply }) => {
        const mode = args.keyword(2)
        if (mode === 'YES' || mode === 'SYNC') throw new CommandError('ERR Keyglass has no Lua debugger')
        if (mode !== 'NO') throw new CommandError('ERR Use SCRIPT DEBUG YES/SYNC/NO')
        reply.ok()
      },
    },
  ],
}
