import { resolve } from 'node:path'
import { expect, test } from 'vitest'
import { storeCommand, toStoreOptions } from './store-flags'

function parse(line: string, use = 'serve') {
  const command = storeCommand('serve')
    .exitOverride()
    .configureOutput({ writeErr() {} })
  return toStoreOptions(command.parse(line.split(' ').filter(Boolean), { from: 'user' }), use)
}

test("by default the store is on 127.0.0.1:6379 and kept in the user's data folder", () => {
  expect(parse('')).toMatchObject({
    bind: '127.0.0.1',
    port: 6379,
    directory: expect.stringMatching(/keyglass/),
  })
})

test('paths become absolute, and --memory keeps no folder', () => {
  expect(parse('--dir data --load a.rdb')).toMatchObject({
    directory: resolve('data'),
    load: resolve('a.rdb'),
  })
  expect(parse('--memory').directory).toBeNull()
})

test('settings stand anywhere among the options, in either form, and the last one wins', () => {
  const options = parse(
    '--MaxMemory 1mb --port 1 --list-max-listpack-size -2 --requirepass=a=b --maxmemory 2mb',
  )
  expect(options.port).toBe(1)
  expect(options.settings).toEqual({ maxmemory: '2mb', 'list-max-listpack-size': '-2', requirepass: 'a=b' })
})

test('a setting of several words needs no quotes, and adds up when it is repeated', () => {
  const limit = '--client-output-buffer-limit'
  expect(
    parse(`--save 20 1 ${limit} pubsub 32mb 8mb 60 ${limit} normal 0 0 0 LICENSE`, 'window'),
  ).toMatchObject({
    settings: { save: '20 1', 'client-output-buffer-limit': 'pubsub 32mb 8mb 60 normal 0 0 0' },
    open: [resolve('LICENSE')],
  })
})

test('a window takes files to open among its settings, and refuses a word that names none', () => {
  expect(parse('LICENSE --maxmemory 1mb --open package.json', 'window')).toMatchObject({
    open: [resolve('package.json'), resolve('LICENSE')],
    settings: { maxmemory: '1mb' },
  })
  expect(() => parse('sevre', 'window')).toThrow("'sevre': it is neither a command nor a file")
})

test.each([
  ['--open missing.rdb', 'Cannot open missing.rdb: no such file'],
  ['--port 65536', 'A port is 0 to 65535'],
  ['--port 6379x', 'A port is 0 to 65535'],
  ['--memory --dir data', 'cannot be used with'],
  ['dump.rdb', "Unexpected argument 'dump.rdb'"],
  ['/etc/redis/redis.conf', 'Keyglass reads no configuration file'],
  ['--bind 127.0.0.1 ::1', '--bind, which takes only one'],
  ['--bind 127.0.0.1 -::1', '--bind, which takes only one'],
  ['--requirepass two words', "Unexpected argument 'words'"],
  ['--memroy', '--memroy is neither an option nor a setting with a value'],
  ['--requirepass --maxmemory 1mb', '--requirepass is neither an option nor a setting with a value'],
])('%s is refused', (line, message) => {
  expect(() => parse(line)).toThrow(message)
})

test.each([
  'redis://ada:s3cret@db.test',
  'redis://db.test?password=s3cret',
  '--load redis://:s3cret@db.test',
  '--open ada:s3cret@db.test:1',
  '--open db.test?password=a@s3cret',
])('the refusal of "%s" does not repeat the password', (line) => {
  expect(() => parse(line)).toThrow(/^(?!.*s3cret)/s)
})
