import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

test.each([
  [3403956987879742, '36586676.8896'],
  [3404025353921835, '36801470.0602'],
])('a distance halfway between two printed ones is rounded as Redis 8.8 rounds it', (score, feet) => {
  const { call } = createTestStore()
  call(`ZADD places 2256147365146686 south ${score} north`)
  expect(call('GEODIST places south north ft')).toBe(feet)
})
