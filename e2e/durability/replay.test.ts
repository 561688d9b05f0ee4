import { execFile } from 'node:child_process'
import { cpSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, expect, onTestFinished, test, vi } from 'vitest'
import { createLoggingStore } from '../../engine/testing/logging-store'
import { seededRandom } from '../../engine/testing/seeded-random'
import { temporaryFolder } from '../../engine/testing/temporary-folder'
import { WireClient } from '../../engine/testing/wire-client'
import { Dice } from '../differential/dice'
import { generateScript, type Family } from '../differential/family'
import { reference, startReference } from '../support/real-server'
import { SEED } from '../support/seed'
import { contentsOf } from '../support/server-contents'

const STEPS = Number(process.env.KEYGLASS_STEPS ?? 800)
const COMMANDS_BETWEEN_CRASHES = 200
const COMMANDS_AT_ONE_TIME = 10
/** Far enough ahead that no key has expired by a real server's clock. */
const FUTURE = Date.UTC(2100, 0, 1)
/** As in Redis, a log keeps neither when a consumer last came nor how many retries a producer made. */
const UNLOGGED = ['seen-time', 'active-time', 'iids-duplicates']

function withoutUnlogged(value: unknown): unknown {
  if (!Array.isArray(value)) return value
  return value.map((item, index) => (UNLOGGED.includes(value[index - 1]) ? null : withoutUnlogged(item)))
}

/** A real server takes a delivery in the future as one made now. */
function withoutDeliveryTimes(value: unknown): unknown {
  if (!Array.isArray(value)) return value
  return value.map((item, index) =>
    value[index - 1] === 'pending' ? item.map((entry) => entry.toSpliced(-2, 1)) : withoutDeliveryTimes(item),
  )
}

async function loggedContentsOf(port: number, reduce = (value: unknown) => value) {
  const keys = Object.entries(await contentsOf(port))
  return Object.fromEntries(
    keys.map(([name, key]) => [name, { ...key, value: reduce(withoutUnlogged(key.value)) }]),
  )
}

/** Runs the family's commands while time passes, with one rewrite among them, and calls `check` every so often. */
async function run(family: Family, check: (store: Store, expected: object) => Promise<void>) {
  const store = await createLoggingStore({}, FUTURE)
  const dice = new Dice(seededRandom(SEED))
  const client = await store.connect()
  // Settings last until the store stops, and some of them show in values: a HyperLogLog's bytes, for one.
  const script = generateScript(family, SEED, STEPS).filter(([name]) => name !== 'CONFIG')
  let keysCompared = 0
  for (let from = 0; from < script.length; from += COMMANDS_BETWEEN_CRASHES) {
    await client.call(['HELLO', dice.pick(2, 3)])
    for (let at = from; at < from + COMMANDS_BETWEEN_CRASHES; at += COMMANDS_AT_ONE_TIME) {
      store.clock.advance(dice.pick(1, 50, 2000, 100_000))
      const commands = script.slice(at, at + COMMANDS_AT_ONE_TIME)
      // In a transaction no command blocks.
      await client.pipeline(
        family.bare ? commands : commands.flatMap((words) => [['MULTI'], words, ['EXEC']]),
      )
    }
    const expected = await loggedContentsOf(await store.listen())
    keysCompared += Object.keys(expected).length
    await check(store, expected)
    if (from !== COMMANDS_BETWEEN_CRASHES * 2) continue
    store.call('BGREWRITEAOF')
    await vi.waitFor(() => expect(store.call('INFO persistence')).toContain('aof_rewrites:1'), {
      timeout: 60_000,
      interval: 2,
    })
  }
  expect(keysCompared).toBeGreaterThan(0)
}

type Store = Awaited<ReturnType<typeof createLoggingStore>>

for (const file of readdirSync(new URL('../differential/families', import.meta.url))) {
  const name = file.replace('.ts', '')
  const { family } = (await import(`../differential/families/${name}.ts`)) as { family: Family }

  describe(`the log of the ${name} commands`, () => {
    test('gives a restarted store the same contents', () =>
      run(family, async (store, expected) => {
        expect(await loggedContentsOf(await (await store.afterCrash()).listen())).toEqual(expected)
      }))

    test.skipIf(!reference)('passes redis-check-aof, and gives Redis 8.8 the same contents', async () => {
      const directory = temporaryFolder()
      const settings = ['--dir', directory, '--appendonly', 'yes', '--aof-load-truncated', 'no']
      let redis
      await run(family, async (store) => {
        redis ??= await startReference('redis-server', settings)
        onTestFinished(redis.stop)
        cpSync(store.directory, directory, { recursive: true })
        const client = await WireClient.connect(redis.port)
        expect(await client.call('DEBUG LOADAOF')).toBe('OK')
        client.close()
        expect(await loggedContentsOf(redis.port, withoutDeliveryTimes)).toEqual(
          await loggedContentsOf(await store.listen(), withoutDeliveryTimes),
        )
      })
      const manifest = join(directory, 'appendonlydir/appendonly.aof.manifest')
      const { stdout } = await promisify(execFile)(reference!, ['redis-check-aof', manifest])
      expect(stdout).toContain('All AOF files and manifest are valid')
    })
  })
}
