import { Redis } from 'ioredis'
import { onTestFinished } from 'vitest'
import { Engine, type Clock } from '../../engine'
import { EmbeddedSource } from '../../src-main/sources/embedded-source'
import type { Source } from '../../src-main/sources/source'
import { compareHandlers } from '../../src-main/workbench/compare'
import { dispatch } from '../../src-main/workbench/dispatch'
import { FileTokens } from '../../src-main/workbench/file-tokens'
import { Jobs } from '../../src-main/workbench/jobs'
import { Sources } from '../../src-main/workbench/sources'
import { transferHandlers } from '../../src-main/workbench/transfer'
import { WindowSession } from '../../src-main/workbench/window-session'

const job = 'job'
const filterOf = (pattern: string) => ({ text: Buffer.from(pattern), glob: true, type: null })

/** A window on a fresh store, with `server` open. `behind` is how far this machine's clock is behind the server's. */
export async function windowOn(server: Source, behind = 0) {
  const clock: Clock = { now: () => Date.now() - behind, after: () => () => undefined }
  const engine = new Engine({ clock })
  const port = await engine.listen('127.0.0.1', 0)
  const local = new Redis({ host: '127.0.0.1', port, protocol: 2 })
  const [sources, files, jobs] = [new Sources(new EmbeddedSource(engine)), new FileTokens(), new Jobs()]
  sources.add('server', server)
  const handlers = {
    ...transferHandlers(engine, sources, files, jobs),
    ...compareHandlers(engine, sources, files, jobs),
  }
  const window = new WindowSession(() => undefined)
  onTestFinished(async () => {
    window.close()
    local.disconnect()
    await engine.close()
  })

  /** Rejects with the failure. */
  async function ask(name: string, input: object = {}) {
    const result = await dispatch(handlers, name, { job, ...input }, window)
    if (!result.ok) throw Object.assign(new Error(result.error.message), result.error)
    return result.value
  }

  const plan = (pattern = '*', source = 'local') =>
    ask('push.plan', { scope: { source, db: 0, filter: filterOf(pattern) }, server: 'server', db: 0 })
  const read = (pattern = '*') =>
    ask('pull.read', { scope: { source: 'server', db: 0, filter: filterOf(pattern) } })
  const database = { from: 0, into: 0 }
  const choices = { mode: 'merge', collisions: 'overwrite', pattern: null, database, revive: false }

  return {
    engine,
    port,
    local,
    sources,
    files,
    ask,
    plan,
    read,
    cancel: () => jobs.cancel(job, window),
    async push(existing = 'skip') {
      await plan()
      return ask('push.run', { existing })
    },
    async pull(pattern = '*') {
      const reading = await read(pattern)
      await ask('import.commit', { choices })
      return reading
    },
    compare: async (before = 'server', after = 'local') =>
      (await ask('compare.run', { before, after })).counts,
  }
}

const numbered = (count: number) => Array.from({ length: count }, (_, n) => `${n}-${'x'.repeat(120)}`)

/** Every type, small and too large for one payload, with expiries and consumer groups. Returns how many keys. */
export async function fill(client: Redis, { fieldExpiries = false } = {}) {
  const commands: (string | number | Buffer)[][] = [
    ['SET', Buffer.from('bin\xff{', 'latin1'), Buffer.from([0, 255, 13, 10]), 'EX', 5000],
    ['SET', '', ''],
    ['SET', 'large:a{}b', Buffer.alloc(700_000, 'abc\xfe', 'latin1'), 'EX', 5000],
    ['XGROUP', 'CREATE', 'empty', 'g', '$', 'MKSTREAM'],
  ]
  for (const [size, count] of [
    ['small', 5],
    ['{large}', 2600],
  ] as const) {
    const items = numbered(count)
    const stream = `${size}:stream`
    commands.push(
      ['RPUSH', `${size}:list`, ...items],
      ['SADD', `${size}:set`, ...items],
      ['ZADD', `${size}:zset`, '-inf', 'least', ...items.flatMap((item, n) => [n / 3, item])],
      ['HSET', `${size}:hash`, ...items.flatMap((item, n) => [`f${n}`, item])],
      ...(fieldExpiries ? [['HEXPIRE', `${size}:hash`, 4000, 'FIELDS', 2, 'f1', 'f3']] : []),
      ...items.map((item, n) => ['XADD', stream, `${n + 1}-1`, 'f', item]),
      ['XGROUP', 'CREATE', stream, 'workers', 0],
      ['XGROUP', 'CREATE', stream, 'late', '$'],
      ['XREADGROUP', 'GROUP', 'workers', 'ada', 'COUNT', Math.ceil(count / 2), 'STREAMS', stream, '>'],
      ['XGROUP', 'CREATECONSUMER', stream, 'workers', 'idle'],
      ['XCLAIM', stream, 'workers', 'bob', 0, '1-1'],
      ['XDEL', stream, '2-1', `${count}-1`],
      ...['list', 'hash', 'stream'].map((type) => ['EXPIRE', `${size}:${type}`, 5000]),
    )
  }
  await Promise.all(commands.map(([name, ...words]) => client.call(name as string, ...words)))
  return client.dbsize()
}
