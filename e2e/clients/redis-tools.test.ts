import { execFile, spawnSync } from 'node:child_process'
import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test } from 'vitest'
import { encodeCommand } from '../../engine/testing/wire-client'
import { reference } from '../support/real-server'
import { connectIoredis, serve } from './support'

const installed = spawnSync('redis-cli', ['--version']).status === 0
const releases = [
  { release: 'on PATH', prefix: [], available: installed },
  { release: 'of Redis 8.8', prefix: [reference], available: reference },
]

for (const { release, prefix, available } of releases) {
  /** Resolves to what the tool printed, on either stream. */
  async function run(port: number, [tool, ...args]: string[], input: Buffer | string = '') {
    const [program, ...leading] = [...prefix, tool]
    const running = promisify(execFile)(program, [...leading, '-p', String(port), ...args])
    running.child.stdin.end(input)
    const { stdout, stderr } = await running
    return stdout + stderr
  }

  describe.skipIf(!available)(`the tools ${release}`, () => {
    test('redis-cli fills a store by --pipe, lists it, finds its largest keys and downloads it', async () => {
      const { port } = await serve()
      const commands = Array.from({ length: 500 }, (_, n) => [
        ['SET', `key:${n}`, n],
        ['RPUSH', 'queue', n],
      ]).flat()
      expect(await run(port, ['redis-cli', '--pipe'], Buffer.concat(commands.map(encodeCommand)))).toContain(
        'errors: 0, replies: 1000',
      )
      expect(
        (await run(port, ['redis-cli', '--scan', '--pattern', 'key:4?'])).trim().split('\n'),
      ).toHaveLength(10)
      expect(await run(port, ['redis-cli', '--bigkeys'])).toMatch(
        /Biggest +list found '?"queue"'? has 500 items/,
      )
      expect(await run(port, ['redis-cli', '--memkeys'])).toMatch(
        /Biggest +list found '?"queue"'? has \d+ bytes/,
      )

      const folder = await mkdtemp(join(tmpdir(), 'keyglass-tools-'))
      onTestFinished(() => rm(folder, { recursive: true }))
      const file = join(folder, 'dump.rdb')
      expect(await run(port, ['redis-cli', '--rdb', file])).toContain('Transfer finished with success')
      const copy = connectIoredis((await serve('--load', file)).port)
      expect([await copy.dbsize(), await copy.llen('queue')]).toEqual([501, 500])
    })

    test("redis-cli's help comes from the store's own descriptions", async () => {
      const help = await run((await serve()).port, ['redis-cli'], 'help @hash\nhelp set\n')
      expect(help).toContain('key field value [field value ...]')
      expect(help).toContain('Store a string, whatever the key held.')
      expect(help).toContain(
        '[EX seconds|PX milliseconds|EXAT unix-time-seconds|PXAT unix-time-milliseconds|KEEPTTL]',
      )
    })

    // Older releases cannot print a hint without a terminal.
    test.skipIf(prefix.length === 0)("redis-cli's hints follow what has been typed", async () => {
      const hint = await run((await serve()).port, ['redis-cli', '--test_hint', 'zadd board NX '])
      expect(hint).toContain('[GT|LT] [CH] [INCR] score member [score member ...]')
      expect(hint).not.toContain('XX')
    })

    test('redis-benchmark runs all its tests without an error or a warning', async () => {
      const output = await run((await serve()).port, [
        'redis-benchmark',
        '-n',
        '200',
        '-c',
        '5',
        '-r',
        '100',
        '--csv',
      ])
      expect(output).not.toMatch(/error|warning/i)
      expect(output).toMatch(/"PING_INLINE"[^]*"LRANGE_600[^]*"MSET/)
    })
  })
}

test('SHUTDOWN ends the process cleanly, without a reply', async () => {
  const { port, keyglass } = await serve()
  await expect(connectIoredis(port, { retryStrategy: () => null }).shutdown()).rejects.toThrow(
    'Connection is closed',
  )
  expect(await keyglass.exited).toBe(0)
})
