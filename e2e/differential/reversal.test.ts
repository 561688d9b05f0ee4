import { expect, test } from 'vitest'
import { Bytes } from '../../engine/base/bytes'
import { Reversal } from '../../engine/history/reversal'
import { plain } from '../../engine/testing/plain-reply'
import { createTestStore } from '../../engine/testing/test-store'
import { families } from './families'
import { generateScript } from './family'

const SEED = Number(process.env.KEYGLASS_SEED ?? 1)
const STEPS = Number(process.env.KEYGLASS_STEPS ?? 400)
const SCORES = (reply) => reply.map((word) => (word === '-0' ? '0' : word))
/** What is left out of a stream: its layout in memory, when consumers were last seen, and idempotent IDs. */
const UNRECORDED = /^(radix-tree|seen-time|active-time|pids-|iids-)/
const recorded = (reply) =>
  Array.isArray(reply)
    ? reply.map((item, at) => (UNRECORDED.test(reply[at - 1]) ? null : recorded(item)))
    : reply

/** Everything in the store, read with commands. */
function contentsOf({ call, engine }) {
  const readers = {
    string: (key) => call(['GET', key]),
    list: (key) => call(['LRANGE', key, 0, -1]),
    set: (key) => call(['SMEMBERS', key]).toSorted(),
    zset: (key) => SCORES(call(['ZRANGE', key, 0, -1, 'WITHSCORES'])),
    hash: (key) =>
      call(['HKEYS', key])
        .toSorted()
        .map((field) => [field, call(['HGET', key, field]), call(['HPEXPIRETIME', key, 'FIELDS', 1, field])]),
    stream: (key) => recorded(call(['XINFO', 'STREAM', key, 'FULL', 'COUNT', 0])),
  }
  return engine.keyspace.databases
    .filter(({ size }) => size > 0)
    .flatMap(({ index }) => {
      call(['SELECT', index])
      return call('KEYS *')
        .toSorted()
        .map((key) => [index, key, call(['PEXPIRETIME', key]), readers[call(['TYPE', key])](key)])
    })
}

test.each(Object.keys(families))('taking back the changes of %s commands restores the store', (name) => {
  const store = createTestStore()
  const { engine, clock } = store
  const [app, window] = [engine.connect(), engine.connect()]
  let changes = []
  const stop = engine.changes.listen({
    limit: Infinity,
    bulkLimit: Infinity,
    onChange: (change) => changes.push(change),
  })
  const takeBack = (edits, context) => {
    const reversal = new Reversal(engine.keyspace)
    for (const edit of edits.toReversed()) reversal.takeBack(edit)
    const { commands, conflicts } = reversal.plan()
    const errors = commands.map((words) => window.call(words)).filter(({ type }) => type === 'error')
    expect(
      {
        conflicts: conflicts.map(({ key }) => Bytes.wrap(key).toString()),
        errors: errors.map(plain),
      },
      context,
    ).toEqual({
      conflicts: [],
      errors: [],
    })
  }

  // DUMP leaves out a stream's limits where they are the store's, so those must stay the same.
  const script = generateScript(families[name], SEED, STEPS).filter(
    (words) => !/^CONFIG.*idmp/.test(words.join()),
  )
  let takenBack = 0
  for (let at = 0, round = 0; at < script.length; round++) {
    const [before, startTime] = [contentsOf(store), clock.time]
    const run = script.slice(at, (at += [1, 1, 2, 5, 20][round % 5]))
    changes = []
    for (const words of run) {
      app.call(words.map((word) => Buffer.from(String(word), 'latin1')))
      clock.time += round % 7 === 0 ? 700 : 0
    }
    const [after, endTime] = [contentsOf(store), clock.time]
    const made = changes
    takenBack += made.length
    const context = run.map((words) => words.join(' ').slice(0, 200)).join('\n')

    // What has expired meanwhile can come back only in its own time.
    clock.time = startTime
    changes = []
    takeBack(made, context)
    expect(contentsOf(store), context).toEqual(before)
    // Taking that back in turn does the commands' work again.
    takeBack(changes, context)
    expect(contentsOf(store), context).toEqual(after)
    clock.time = endTime
  }
  stop()
  if (name !== 'doubles') expect(takenBack).toBeGreaterThan(10)
})
