import { expect, test } from 'vitest'
import { leadsToSameServer } from './secrets'

const tls = { verify: true, ca: 'ours' }
const ssh = { host: 'gate.test', port: 22, username: 'me', hostKey: 'SHA256:a' }
const sentinel = { name: 'orders', others: [] }
const address = { host: 'db.test', port: 1, db: 0, tls, ssh, sentinel }

test.each([
  { host: 'other.test' },
  { port: 2 },
  { tls: undefined },
  { tls: { ...tls, verify: false } },
  { tls: { ...tls, ca: 'theirs' } },
  { tls: { ...tls, serverName: 'other.test' } },
  { ssh: undefined },
  { ssh: { ...ssh, host: 'other.test' } },
  { ssh: { ...ssh, hostKey: 'SHA256:b' } },
  { ssh: { ...ssh, hostKey: undefined } },
  { sentinel: { ...sentinel, name: 'carts' } },
  { sentinel: { ...sentinel, others: [{ host: 'other.test', port: 1 }] } },
])('secrets do not follow the change %j', (change) => {
  expect(leadsToSameServer(address, { ...address, ...change })).toBe(false)
})

test.each([{ db: 1 }, { tls: undefined }, { ssh: { ...ssh, hostKey: undefined } }])(
  'secrets that were given with %j follow to the address',
  (before) => expect(leadsToSameServer({ ...address, ...before }, address)).toBe(true),
)
