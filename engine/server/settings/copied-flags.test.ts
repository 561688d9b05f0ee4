import { expect, test } from 'vitest'
import { createTestStore } from '../../testing/test-store'

test("redis-server's flags that ask for what Keyglass does are accepted, and change nothing", () => {
  const { settings } = createTestStore().engine
  const before = { ...settings.values }
  const flags = { databases: '16', dbfilename: 'dump.rdb', 'protected-mode': 'no', LogLevel: 'WARNING' }
  for (const [name, value] of Object.entries(flags)) settings.set(name, value)
  expect(settings.values).toEqual(before)
})

test.each([
  ['databases', '32', 'databases: Keyglass always has 16 databases'],
  ['dbfilename', '../other.rdb', 'dbfilename: Keyglass always saves to dump.rdb'],
  ['daemonize', 'yes', 'daemonize: Keyglass runs in the foreground'],
  ['replicaof', 'primary 6379', 'replicaof: Keyglass does not support replication'],
  ['save', '60 1', 'save: Keyglass takes no schedule'],
  ['port', '6380', 'port cannot be given as a setting'],
])('%s %s is refused with its cause', (name, value, message) => {
  expect(() => createTestStore().engine.settings.set(name, value)).toThrow(message)
})
