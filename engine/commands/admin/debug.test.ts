import { expect, test } from 'vitest'
import { createTestStore, START_TIME } from '../../testing/test-store'

test("DEBUG OBJECT gives the second of a key's last use, in 24 bits, and the seconds since", () => {
  const { engine, call, clock } = createTestStore()
  engine.settings.set('enable-debug-command', 'yes')
  call('SET k v')
  clock.advance(3000)
  expect(call('DEBUG OBJECT k')).toContain(` lru:${(START_TIME / 1000) % 2 ** 24} lru_seconds_idle:3`)
})
