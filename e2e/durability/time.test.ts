import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { seededRandom } from '../../engine/testing/seeded-random'
import { WireClient } from '../../engine/testing/wire-client'
import { keyglass, temporaryFolder } from '../cli/support'
import { Dice } from '../differential/dice'
import { reference, startReference } from '../support/real-server'
import { SEED } from '../support/seed'

const KILLS = Number(process.env.KEYGLASS_KILLS ?? 4)
const HOUR = 3_600_000
const DAY = 24 * HOUR

async function start(folder: string) {
  const serve = keyglass(`serve --port 0 --dir ${folder} --enable-debug-command yes`)
  const port = await serve.storePort()
  return { serve, port, app: await WireClient.connect(port) }
}

/** In whole hours, which no run of the test takes. */
async function timersOf(app: WireClient) {
  const [ttl, [fieldTtl], [[, , idle]]] = [
    await app.call('PTTL session'),
    await app.call('HPTTL user FIELDS 1 token'),
    await app.call('XPENDING jobs workers - + 1'),
  ]
  return [ttl, fieldTtl, idle].map((ms) => Math.abs(Math.round(ms / HOUR)))
}

async function moveClockAndFill(app: WireClient) {
  for (const line of [
    `SET gone 1 PX ${HOUR}`,
    `KEYGLASS CLOCK ADVANCE ${DAY}`,
    `SET session 1 PX ${10 * HOUR}`,
    `HSETEX user PX ${20 * HOUR} FIELDS 1 token t`,
    'XADD jobs * n 1',
    'XGROUP CREATE jobs workers 0',
    'XREADGROUP GROUP workers w STREAMS jobs >',
    `KEYGLASS CLOCK ADVANCE ${3 * HOUR}`,
  ])
    expect(await app.call(line)).not.toHaveProperty('error')
}

test.each([
  ['SIGKILL', 'FREEZE'],
  ['SIGKILL', 'RESET'],
  ['SIGTERM', 'RESUME'],
])(
  'after %s, a clock that was moved and told to %s is real, and every timer is kept',
  async (signal, last) => {
    const folder = temporaryFolder()
    const first = await start(folder)
    await moveClockAndFill(first.app)
    await first.app.call(`KEYGLASS CLOCK ${last}`)
    await first.serve.stop(signal)

    const { app } = await start(folder)
    expect((await app.call('KEYGLASS CLOCK'))[1]).toBe('real')
    expect([await app.call('EXISTS gone'), await timersOf(app)]).toEqual([0, [7, 17, 3]])
    expect(await app.call('XADD jobs * n 2')).toMatch(/-1$/)
  },
)

test('kill -9 amid saves and restores leaves whole checkpoints, and a store that is one of them', async () => {
  const folder = temporaryFolder()
  const dice = new Dice(seededRandom(SEED))
  // The log takes the small one as commands, and the large one by a rewrite.
  const sizes = { small: 50, large: 25_000 }
  let possible = ['large']

  for (let kills = 0; ; kills++) {
    const { serve, app } = await start(folder)
    for (const [name, size] of kills === 0 ? Object.entries(sizes) : [])
      for (const line of [
        `DEBUG POPULATE ${size} key 40`,
        `SET state ${name}`,
        `KEYGLASS CHECKPOINT SAVE ${name}`,
      ])
        await app.call(line)
    const state = await app.call('GET state')
    expect(possible).toContain(state)
    expect(await app.call('DBSIZE')).toBe(sizes[state] + 1)
    expect((await app.call('KEYGLASS CHECKPOINT LIST')).sort()).toEqual(['large', 'small'])
    if (kills === KILLS) break

    possible = [state]
    for (let steps = dice.between(1, 4); ; steps--) {
      const name = possible[0] === 'small' ? 'large' : 'small'
      if (steps === 0) setTimeout(() => void serve.stop('SIGKILL'), dice.between(0, 60))
      try {
        expect(await app.call(`KEYGLASS CHECKPOINT SAVE ${possible[0]}`)).toBe('OK')
        possible.push(name)
        expect(await app.call(`KEYGLASS CHECKPOINT RESTORE ${name}`)).toBe('OK')
        possible = [name]
      } catch (error) {
        if (error.message === 'connection closed') break
        throw error
      }
    }
    await serve.exited
  }
})

test.skipIf(!reference)(
  'Redis 8.8 reads a log with a reset, and a SAVE made while the clock is off',
  async () => {
    const folder = temporaryFolder()
    const { app } = await start(folder)
    await moveClockAndFill(app)
    await app.call('SAVE')
    await app.call('KEYGLASS CLOCK RESET')
    for (const name of ['dump.rdb', 'appendonlydir']) {
      const copy = temporaryFolder()
      cpSync(join(folder, name), join(copy, name), { recursive: true })
      const redis = await startReference('redis-server', [
        '--dir',
        copy,
        '--appendonly',
        name === 'dump.rdb' ? 'no' : 'yes',
      ])
      onTestFinished(redis.stop)
      expect(await timersOf(await WireClient.connect(redis.port))).toEqual([7, 17, 3])
    }
  },
)
