import { expect, test } from 'vitest'
import { createBench } from './testing/bench'

const now = Date.now()

test.each([
  ['PFADD k a', 'hyperloglog'],
  ['SET k HYLLEBERG', 'text'],
  ['SET k "caf\\xc3\\xa9\\r\\n"', 'text'],
  [`SET k "a${'\\xc3\\xa9'.repeat(9000)}"`, 'text'],
  ['SET k ""', 'text'],
  ['SETBIT k 100 1', 'binary'],
])('the string of case %# is told by its head', async (command, kind) => {
  const { app, ask } = createBench()
  app(command)
  expect(await ask('view.likeness', { type: 'string' })).toMatchObject({ kind })
})

test.each([
  ['places', 'GEOADD k -9.14 38.72 Lisbon 151.2 -33.87 Sydney', 'positions'],
  ['points', 'ZADD k 10 a 2500 b', 'scores'],
  ['fractions', 'ZADD k 3479099956230698 a 3479099956230698.5 b', 'scores'],
  ['seconds and milliseconds', `ZADD k ${Math.floor(now / 1000)} a ${now} b`, 'scores'],
  ['microseconds', `ZADD k ${now}123 a ${now}456 b`, 'timestamps'],
  ["BullMQ's delays", `ZADD k ${now * 4096 + 1} a`, 'scores'],
])('scores that are %s', async (_, command, kind) => {
  const { app, ask } = createBench()
  app(command)
  expect(await ask('view.likeness', { type: 'zset' })).toEqual({ kind })
})
