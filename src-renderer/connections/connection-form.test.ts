import { expect, test } from 'vitest'
import { draftOf, fillFromUrl, formOf } from './connection-form'

const address = {
  host: '::1',
  port: 26379,
  db: 3,
  username: 'ada',
  sentinel: {
    name: 'orders',
    others: [
      { host: 'fe80::2', port: 1 },
      { host: 'b.test', port: 2 },
    ],
    username: 'eye',
  },
  tls: { verify: false, ca: 'CA', certificate: 'CERT', serverName: 'db.test' },
  ssh: { host: 'gate.test', port: 2222, username: 'me', hostKey: 'SHA256:x' },
}
const saved = {
  id: 'a',
  name: 'live',
  colour: 'pink',
  address,
  secrets: ['password', 'sshKey'],
  secretsAre: 'saved',
}

test('a connection comes out of the form as it went in', () => {
  const { id, name, colour, secrets: keeps } = saved
  expect(draftOf(formOf(saved))).toEqual({ id, name, colour, address, typed: {}, keeps })
})

test('a URL replaces the server and its password, and leaves the tunnel', () => {
  const form = formOf(saved)
  form.typed.password = 'typed for the other server'
  fillFromUrl(form, 'the URL', { host: 'c.test', port: 1, db: 0 }, ['password'])
  const draft = draftOf(form)
  expect(draft.address).toEqual({ host: 'c.test', port: 1, db: 0, ssh: address.ssh })
  expect(draft.typed).toEqual({})
  expect(draft).toMatchObject({ keeps: ['sshKey'], pasted: { url: 'the URL', secrets: ['password'] } })
})

test.each([
  [{ host: '' }, 'A host is'],
  [{ host: 'ada:secret@db.test' }, 'A host is'],
  [{ host: 'db.test:6380' }, 'A host is'],
  [{ port: '65536' }, 'The port must'],
  [{ port: '1e3' }, 'The port must'],
  [{ db: '-1' }, 'The database must'],
])('%o is refused', (fields, message) => {
  expect(() => draftOf({ ...formOf(), ...fields })).toThrow(message)
})
