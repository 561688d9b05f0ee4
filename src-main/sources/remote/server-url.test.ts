import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parseServerUrl, UrlError } from './server-url'

const tls = { verify: true }

test.each([
  ['example.test', {}],
  ['  "redis://example.test:7000/3"\n', { port: 7000, db: 3 }],
  ["export REDIS_URL='valkeys://example.test/'", { tls }],
  ['REDISS://example.test?db=2&timeout=5', { db: 2, tls }],
  ['redis://example.test?ssl=True', { tls }],
  ['redis://example.test?TLS=1', { tls }],
  ['redis://example.test?ssl=False', {}],
  ['redis://[::1]:7000', { host: '::1', port: 7000 }],
  ['::1', { host: '::1' }],
  ['redis://ann:p%40ss@example.test', { username: 'ann' }, 'p@ss'],
  ['redis://ann:p@s#s/w?o:rd@example.test/1', { username: 'ann', db: 1 }, 'p@s#s/w?o:rd'],
  ['redis://:100%@example.test', {}, '100%'],
  ['redis://hunter2@example.test', {}, 'hunter2'],
  ['redis://example.test?password=p@ss', {}, 'p@ss'],
  ["$ redis-cli -u 'redis://:pass@example.test' --tls", { tls }, 'pass'],
  [
    'valkey-cli -h example.test -p 7000 -n 2 --user ann -a "pä ss"',
    { port: 7000, db: 2, username: 'ann' },
    'pä ss',
  ],
  [
    'redis+sentinel://:pass@example.test,[::1]:26380/main/4',
    { port: 26_379, db: 4, sentinel: { name: 'main', others: [{ host: '::1', port: 26_380 }] } },
    'pass',
  ],
])('reads %j', (text, address, password = undefined) => {
  expect(parseServerUrl(text)).toEqual({
    address: { host: 'example.test', port: 6379, db: 0, ...address },
    secrets: { password },
  })
})

test.each([
  ['', 'not a server address'],
  ['https://example.test', 'starts with redis://'],
  ['redis://example.test:70000', 'port must be'],
  ['redis://ann:hunter2', 'port must be'],
  ['redis://example.test/hunter2', 'database must be'],
  ['redis://a,b', 'not a server address'],
  ['redis+sentinel://example.test', 'names its master'],
  ['redis-cli -a "hunter2', 'not a server address'],
  ['x'.repeat(30_000), 'too long'],
])('refuses the text numbered %# without repeating it', (text, cause) => {
  expect(() => parseServerUrl(text)).toThrow(cause)
  expect(() => parseServerUrl(text)).not.toThrow('hunter2')
})

test('any password survives encoded, and raw unless it holds an escape', () => {
  fc.assert(
    fc.property(fc.string({ minLength: 1 }), (password) => {
      for (const spelt of password.includes('%')
        ? [encodeURIComponent(password)]
        : [encodeURIComponent(password), password])
        expect(parseServerUrl(`redis://ann:${spelt}@host:1/2`)).toEqual({
          address: { host: 'host', port: 1, db: 2, username: 'ann' },
          secrets: { password },
        })
    }),
  )
})

test('any text is read or refused', () => {
  fc.assert(
    fc.property(
      fc.constantFrom('', 'redis://', 'redis+sentinel://', 'redis-cli -u '),
      fc.string(),
      (start, rest) => {
        try {
          parseServerUrl(start + rest)
        } catch (error) {
          expect(error).toBeInstanceOf(UrlError)
        }
      },
    ),
  )
})
