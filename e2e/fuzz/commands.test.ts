import { setImmediate } from 'node:timers/promises'
import { expect, test, vi } from 'vitest'
import { History } from '../../engine/history/history'
import type { Ending, InnerClient } from '../../engine/server/inner-client'
import { createLoggingStore } from '../../engine/testing/logging-store'
import { seededRandom } from '../../engine/testing/seeded-random'
import { createTestStore } from '../../engine/testing/test-store'
import type { Words } from '../../engine/testing/wire-client'
import { Dice } from '../differential/dice'
import { families } from '../differential/families'
import { generateScript } from '../differential/family'
import { SEED } from '../support/seed'
import { COMMANDS, delivered, madeUp, mutated, PATIENCE, SET_UP, STEPS } from './made-up-commands'

const COMMANDS_PER_ROUND = 12
const CLIENTS = 3

/** Strings stay small enough to be made by the thousand. */
const ALWAYS = { 'proto-max-bulk-len': '1mb', 'enable-debug-command': 'yes' }
const LARGE_ENCODINGS = {
  'hash-max-listpack-entries': '0',
  'set-max-intset-entries': '0',
  'set-max-listpack-entries': '0',
  'zset-max-listpack-entries': '0',
  'list-max-listpack-size': '2',
  'list-compress-depth': '1',
  'stream-node-max-entries': '2',
  'hll-sparse-max-bytes': '0',
}

/** Under these, a command is looked at in other ways before it runs. */
const HARDSHIPS = [
  'CLIENT PAUSE 1000 WRITE',
  'CONFIG SET maxmemory 1',
  'CONFIG SET maxmemory 2kb maxmemory-policy allkeys-lfu',
  'CONFIG SET min-replicas-to-write 1',
]

/** Sends commands from ordinary clients, so that they can block, subscribe and queue. */
function fuzzerOf(
  { engine, clock, call, bugs }: ReturnType<typeof createTestStore>,
  dice: Dice,
  settings: object,
) {
  vi.spyOn(console, 'log').mockImplementation(() => undefined)
  for (const [name, value] of Object.entries({ ...ALWAYS, ...settings })) engine.settings.set(name, value)
  const initial = structuredClone(engine.settings.values)
  const accepted = new Set<Words[number]>()

  /** Each round starts on fresh keys, and ends with every value read back and every byte given back. */
  async function round(setUp: (string | Words)[], commands: Words[]) {
    const story = commands.map((words) => JSON.stringify(words.join(' ').slice(0, 200))).join('\n')
    const open = () => engine.openClient({ name: 'fuzz', onMessages() {}, onClosed() {} })
    const clients: InnerClient[] = Array.from({ length: CLIENTS }, open)
    const waiting = new Set<InnerClient>()
    for (const line of setUp) call(line)
    if (dice.chance(0.15)) call(dice.pick(...HARDSHIPS))
    for (const words of commands) {
      if (waiting.size === clients.length) clients.push(open())
      const client = dice.pick(...clients.filter((each) => !waiting.has(each)))
      const bytes = words.map((word) => Buffer.from(String(word), 'latin1'))
      waiting.add(client)
      const answered = (reply: Ending) => {
        waiting.delete(client)
        if (typeof reply !== 'string' && reply.indexOf('-') !== 0) accepted.add(words[0])
      }
      client.send(0, bytes).then(answered, (crash) => bugs.push(crash))
      await Promise.resolve()
      if (dice.chance(0.1)) clock.advance(dice.pick(1, 1500, 200_000))
    }
    for (const client of clients) client.close()
    engine.settings.adopt(initial)
    for (const line of ['CLIENT UNPAUSE', 'DEBUG SET-ACTIVE-EXPIRE 1']) call(line)
    await setImmediate()
    // A save or a checkpoint's restore may still be under way.
    await vi.waitFor(() => expectEmptied(story), { timeout: 20_000, interval: 2 })
    expect(
      bugs.splice(0).map(({ stack }) => stack),
      story,
    ).toEqual([])
  }

  function expectEmptied(story: string) {
    const { space } = engine.keyspace
    const replies = ['DEBUG RELOAD', 'FLUSHALL SYNC', 'FUNCTION FLUSH'].map(call)
    expect([replies, space.heap.allocatedBytes, space.rootCount], story).toEqual([['OK', 'OK', 'OK'], 0, 0])
  }

  return { round, accepted }
}

async function recordingStore() {
  const store = await createLoggingStore()
  const history = new History(store.engine.changes, store.engine.keyspace)
  history.setBudget(2 ** 20)
  history.start()
  return store
}

const VARIANTS = [
  ['compact values', createTestStore, { 'slowlog-log-slower-than': '0' }],
  ['large values', createTestStore, LARGE_ENCODINGS],
  ['compact values, logged and recorded', recordingStore, { 'notify-keyspace-events': 'KEA' }],
  ['large values, logged and recorded', recordingStore, LARGE_ENCODINGS],
].map(([name, create, settings], index) => ({ name, create, settings, seed: SEED * 4 + index }))

test.each(VARIANTS)(
  'every command takes arguments made up from its syntax: $name',
  PATIENCE,
  async (variant) => {
    const dice = new Dice(seededRandom(variant.seed))
    const { round, accepted } = fuzzerOf(await variant.create(), dice, variant.settings)
    const setUp = Object.values(SET_UP).flat()
    for (const command of COMMANDS) {
      const steps = command.parameters.length > 0 ? STEPS : 1
      for (let sent = 0; sent < steps; sent += COMMANDS_PER_ROUND) {
        const commands = Array.from({ length: Math.min(steps, COMMANDS_PER_ROUND) }, () =>
          // Others come between, to wake it, queue it, or change the value under it.
          [command, ...(dice.chance(0.3) ? [dice.pick(...COMMANDS)] : [])].map((each) =>
            delivered(madeUp(each, dice), dice),
          ),
        )
        await round(setUp, commands.flat())
      }
    }
    // Arguments that were always refused would test the refusals only.
    const names = new Set(COMMANDS.map(({ name }) => name.split('|')[0]))
    expect(accepted.size).toBeGreaterThan(names.size * 0.9)
  },
)

test.each(VARIANTS)('working commands take a word at an edge: $name', PATIENCE, async (variant) => {
  const dice = new Dice(seededRandom(variant.seed))
  const { round, accepted } = fuzzerOf(await variant.create(), dice, variant.settings)
  for (const family of Object.values(families)) {
    for (let sent = 0; sent < STEPS; sent += COMMANDS_PER_ROUND * 2) {
      const script = generateScript(family, dice.between(0, 2 ** 30), 150)
      await round(
        [],
        script.map((words) => (dice.chance(0.3) ? mutated(words, dice) : words)),
      )
    }
  }
  expect(accepted.size).toBeGreaterThan(100)
})
