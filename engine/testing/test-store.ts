import { expect, onTestFinished, vi } from 'vitest'
import { Engine, type EngineOptions } from '../engine'
import { ManualClock } from '../keyspace/clock'
import { splitInline } from '../protocol/inline'
import { plain } from './plain-reply'
import { seededRandom } from './seeded-random'
import { WireClient, type Words } from './wire-client'

export const START_TIME = Date.UTC(2030, 0, 1)

/** A fresh store on a manual clock. When the test ends, it fails if a handler crashed or a byte leaked. */
export function createTestStore(options: EngineOptions = {}) {
  const clock = new ManualClock(START_TIME)
  const bugs: unknown[] = []
  const engine = new Engine({
    clock,
    random: seededRandom(1),
    reportBug: (bug) => bugs.push(bug),
    ...options,
  })
  const local = engine.connect()
  let listening: Promise<number> | undefined

  onTestFinished(async () => {
    await engine.close()
    engine.keyspace.flush()
    const { heap, rootCount } = engine.keyspace.space
    expect({ bugs, leakedBytes: heap.allocatedBytes, rootCount }).toEqual({
      bugs: [],
      leakedBytes: 0,
      rootCount: 0,
    })
  })

  /** Takes a line in redis-cli's quoting, or words, and returns the reply as plain data. */
  function call(command: string | Words) {
    const words = typeof command === 'string' ? splitInline(command)! : command
    return plain(local.call(words.map((word) => Buffer.from(String(word), 'latin1'))))
  }

  const listen = () => (listening ??= engine.listen('127.0.0.1', 0))

  return {
    engine,
    clock,
    bugs,
    call,
    listen,
    connect: async () => WireClient.connect(await listen()),
    untilBlocked: (clients: number) =>
      vi.waitFor(() => expect(call('INFO clients')).toContain(`blocked_clients:${clients}\r`), {
        timeout: 20_000,
        interval: 2,
      }),
  }
}
