import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { dumpValue, restoreValue } from '../../persistence/dump'
import { Status, type ReplyWriter } from '../../protocol/reply-writer'
import type { CommandContext } from '../context'
import { noSuchKey } from '../errors'
import type { ContainerDefinition, Handler } from '../table/command'
import { digestOfKeyspace, digestOfValue } from './digest'

const FLAGS = ['admin', 'noscript', 'loading', 'stale', 'debug'] as const
const DUMP_FRAME_BYTES = 11

/** One reply of each type, as Redis sends them: client libraries test their parsers with these. */
const PROTOCOL_SAMPLES: Partial<Record<string, (reply: ReplyWriter) => void>> = {
  STRING: (reply) => reply.text('Hello World'),
  INTEGER: (reply) => reply.integer(12_345),
  DOUBLE: (reply) => reply.double(3.141),
  BIGNUM: (reply) => reply.bigNumber('1234567999999999999999999999999999999'),
  NULL: (reply) => reply.null(),
  ARRAY: (reply) => reply.tree([0, 1, 2]),
  SET: (reply) => reply.tree(new Set([0, 1, 2])),
  MAP: (reply) => {
    reply.map(3)
    for (const number of [0, 1, 2]) {
      reply.integer(number)
      reply.boolean(number === 1)
    }
  },
  ATTRIB: (reply) => {
    if (reply.protocol === 3) {
      reply.line('|1')
      for (const item of ['key-popularity', ['key:123', 90]]) reply.tree(item)
    }
    reply.text('Some real reply following the attribute')
  },
  PUSH: (reply) => {
    if (reply.protocol === 2) throw new CommandError('ERR RESP2 is not supported by this command')
    reply.text('Some real reply following the push reply')
    reply.push(2)
    for (const item of ['server-cpu-usage', 42]) reply.tree(item)
  },
  VERBATIM: (reply) => reply.verbatim('This is a verbatim\nstring'),
  TRUE: (reply) => reply.boolean(true),
  FALSE: (reply) => reply.boolean(false),
}

export const debugCommand: ContainerDefinition = {
  name: 'DEBUG',
  summary: 'Tools for test suites. Off unless the store is started with --enable-debug-command.',
  subcommands: [
    {
      syntax: 'DEBUG SLEEP seconds',
      summary: 'Make the whole store stand still.',
      flags: FLAGS,
      run: thenOk(({ args }) =>
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, args.double(2) * 1000),
      ),
    },
    {
      syntax: 'DEBUG SET-ACTIVE-EXPIRE enabled',
      summary: 'With 0, remove expired keys only when a command meets them.',
      flags: FLAGS,
      run: thenOk(({ server, args }) => (server.expiresActively = args.integer(2) !== 0)),
    },
    {
      syntax: 'DEBUG RELOAD',
      summary: 'Rebuild every value from its RDB form, as a restart would.',
      flags: FLAGS,
      logged: () => [],
      run: thenOk(reload),
    },
    {
      syntax: 'DEBUG POPULATE count [prefix [size]]',
      summary: 'Create the strings key:0, key:1 and so on, where they do not exist.',
      flags: FLAGS,
      run: thenOk(populate),
    },
    {
      syntax: 'DEBUG OBJECT key',
      summary: "Give a key's encoding, its size in an RDB file and its idle time.",
      flags: FLAGS,
      run: describeKey,
    },
    {
      syntax: 'DEBUG DIGEST',
      summary:
        "Give a fingerprint of all data. It can be compared with another from Keyglass, not with Redis's.",
      flags: FLAGS,
      run: ({ keyspace, reply }) => reply.status(digestOfKeyspace(keyspace)),
    },
    {
      syntax: 'DEBUG DIGEST-VALUE [key [key ...]]',
      summary: "Give a fingerprint of each key's value.",
      flags: FLAGS,
      run: ({ db, args, reply }) =>
        reply.tree(args.slice(2).map((key) => new Status(digestOfValue(db.peek(key))))),
    },
    {
      syntax: 'DEBUG PROTOCOL type',
      summary: 'Send a sample reply of a RESP3 type.',
      flags: FLAGS,
      run: ({ args, reply }) => {
        const sample = PROTOCOL_SAMPLES[args.keyword(2)]
        const names = Object.keys(PROTOCOL_SAMPLES).join('|').toLowerCase()
        if (!sample)
          throw new CommandError(`ERR Wrong protocol type name. Please use one of the following: ${names}`)
        sample(reply)
      },
    },
    {
      syntax: 'DEBUG ERROR message',
      summary: 'Reply with this error.',
      flags: FLAGS,
      run: ({ args, reply }) => reply.error(args.quote(2)),
    },
    {
      syntax: 'DEBUG LOG message',
      summary: "Write a line to the store's output.",
      flags: FLAGS,
      run: thenOk(({ args }) => console.log(`DEBUG LOG: ${JSON.stringify(args.quote(2))}`)),
    },
  ],
}

function thenOk(action: (context: CommandContext) => unknown): Handler {
  return (context) => {
    action(context)
    context.reply.ok()
  }
}

function reload({ keyspace, now }: CommandContext): void {
  const staging = keyspace.createStaging()
  try {
    for (const db of keyspace.databases) {
      db.scan(0, Infinity, (key, value) => {
        const rebuilt = restoreValue(dumpValue(value), keyspace.space, key, now)
        if (typeof rebuilt === 'string') throw new Error(`${key.excerpt(128)} did not read back`)
        staging.databases[db.index]!.put(key, rebuilt, db.expiryOf(value), 'restore')
      })
    }
    keyspace.flush()
    keyspace.absorb(staging)
  } finally {
    staging.flush()
  }
}

function populate({ db, args, limits }: CommandContext): void {
  const count = args.count(2)
  const prefix = args.has(3) ? args.quote(3) : 'key'
  const size = args.has(4) ? args.integerBetween(4, 0, limits['proto-max-bulk-len']) : 0
  for (let number = 0; number < count; number++) {
    const key = Bytes.of(`${prefix}:${number}`)
    const text = `value:${number}`
    if (!db.has(key)) db.setString(key, Bytes.of(size ? text.padEnd(size, '\0').slice(0, size) : text), 'set')
  }
}

function describeKey({ db, args, keyspace, reply }: CommandContext): void {
  const value = db.peek(args.at(2))
  if (!value) throw noSuchKey
  const fields = [
    `at:0x${(value.cell >>> 0).toString(16)}`,
    'refcount:1',
    `encoding:${value.encoding}`,
    `serializedlength:${dumpValue(value).length - DUMP_FRAME_BYTES}`,
    `lru:${keyspace.access.load(value.cell)}`,
    `lru_seconds_idle:${keyspace.access.idleSeconds(value.cell)}`,
  ]
  reply.status(`Value ${fields.join(' ')}`)
}
