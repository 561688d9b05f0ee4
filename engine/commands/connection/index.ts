import { wrongArity } from '../errors'
import { databaseAt } from '../keys/databases'
import type { Family } from '../table/command'
import { clientCommand } from './client'
import { auth, hello } from './handshake'

const BEFORE_AUTH = ['noscript', 'loading', 'stale', 'fast', 'no_auth', 'allow_busy'] as const

export const connection: Family = {
  group: 'connection',
  commands: [
    {
      syntax: 'HELLO [protover [AUTH username password] [SETNAME clientname]]',
      summary: 'Choose the protocol version, and learn about the server.',
      flags: BEFORE_AUTH,
      run: hello,
    },
    {
      syntax: 'AUTH [username] password',
      summary: "Give the store's password.",
      flags: BEFORE_AUTH,
      run: auth,
    },
    {
      syntax: 'PING [message]',
      summary: 'Check that the store answers.',
      flags: ['fast', 'while_subscribed'],
      run: ({ args, client, reply }) => {
        if (args.length > 2) throw wrongArity('ping')
        if (client.isSubscribed && reply.protocol === 2) reply.tree(['pong', args.has(1) ? args.at(1) : ''])
        else if (args.has(1)) reply.bulk(args.at(1))
        else reply.status('PONG')
      },
    },
    {
      syntax: 'ECHO message',
      summary: 'Send a message back.',
      flags: ['loading', 'stale', 'fast'],
      run: ({ args, reply }) => reply.bulk(args.at(1)),
    },
    {
      syntax: 'SELECT index',
      summary: 'Choose the database for this connection.',
      flags: ['loading', 'stale', 'fast'],
      run: (context) => {
        context.client.select(databaseAt(context, context.args.int32(1)))
        context.reply.ok()
      },
    },
    {
      syntax: 'RESET',
      summary: 'Return this connection to the state of a new one.',
      flags: [...BEFORE_AUTH, 'while_subscribed'],
      run: ({ client, reply }) => {
        client.reset()
        reply.status('RESET')
      },
    },
    {
      syntax: 'QUIT',
      summary: 'Close this connection.',
      flags: [...BEFORE_AUTH, 'while_subscribed'],
      arity: -1,
      run: ({ client, reply }) => {
        reply.ok()
        client.closeAfterReply()
      },
    },
    clientCommand,
  ],
}
