import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { plain } from '../../engine/testing/plain-reply'
import { seededRandom } from '../../engine/testing/seeded-random'
import { WireClient, type Words } from '../../engine/testing/wire-client'
import { keyglass, temporaryFolder } from '../cli/support'
import { Dice } from '../differential/dice'
import { SEED } from '../support/seed'

const KILLS = Number(process.env.KEYGLASS_KILLS ?? 6)
const BALLAST_KEYS = 10_000
const SCRIPT = "for _, key in ipairs(KEYS) do redis.call('RPUSH', key, ARGV[1]) end"

/** Each writes its next number to all of its lists, which must so count up from 1 and be equally long. */
const WRITERS: { keys: string[]; write(keys: string[], number: number): Words[] }[] = [
  { keys: ['plain'], write: ([key], number) => [['RPUSH', key!, number]] },
  {
    keys: ['multi:a', 'multi:b'],
    write: (keys, number) => [['MULTI'], ...keys.map((key) => ['RPUSH', key, number]), ['EXEC']],
  },
  {
    keys: ['script:a', 'script:b'],
    write: (keys, number) => [['EVAL', SCRIPT, keys.length, ...keys, number]],
  },
]

test('kill -9 under load, also in the middle of rewrites, loses no acknowledged write and halves no transaction', async () => {
  const folder = temporaryFolder()
  const dice = new Dice(seededRandom(SEED))
  const acknowledged = WRITERS.map(() => 0)
  let killsInRewrites = 0

  for (let kills = 0; ; kills++) {
    const serve = keyglass(`serve --port 0 --dir ${folder} --enable-debug-command yes`)
    const port = await serve.storePort()
    const admin = await WireClient.connect(port)
    // These make a rewrite last for many turns of the event loop.
    if (kills === 0) await admin.call(['DEBUG', 'POPULATE', BALLAST_KEYS])
    expect(await admin.call('KEYS key:*')).toHaveLength(BALLAST_KEYS)
    for (const [index, { keys }] of WRITERS.entries()) {
      const length = (await admin.call(['LLEN', keys[0]!])) as number
      expect(length).toBeGreaterThanOrEqual(acknowledged[index]!)
      const numbers = Array.from({ length }, (_, at) => at + 1).join()
      for (const key of keys) expect(String(await admin.call(['LRANGE', key, 0, -1])), key).toBe(numbers)
      acknowledged[index] = length
    }
    if (kills === KILLS) break

    const rewrites = kills % 4 !== 0
    let repliesLeft = dice.between(1, 150)
    const load = WRITERS.map(async ({ keys, write }, index) => {
      const client = await WireClient.connect(port)
      for (;;) {
        const numbers = Array.from({ length: 8 }, (_, at) => acknowledged[index]! + at + 1)
        const replies = await client
          .pipeline(numbers.flatMap((number) => write(keys, number)))
          .catch(() => null)
        if (!replies) return
        expect(replies.filter(({ type }) => type === 'error').map(plain)).toEqual([])
        acknowledged[index] = numbers.at(-1)!
        if (rewrites) admin.send([['BGREWRITEAOF']])
        if (--repliesLeft === 0) void serve.stop('SIGKILL')
      }
    })
    await Promise.all([...load, serve.exited])
    const files = readdirSync(join(folder, 'appendonlydir'))
    if (files.filter((name) => name.endsWith('.incr.aof')).length > 1) killsInRewrites++
  }
  expect(killsInRewrites).toBeGreaterThan(0)
})
