import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { RdbType } from '../../engine/persistence/format'
import { EVERY_RECORD, fileOf } from '../../engine/persistence/testing/files'
import { occupyPort } from '../support/keyglass-process'
import { client, keyglass, temporaryFolder } from './support'

const SNAPSHOT = fileOf([RdbType.string, 'loaded', 'yes'])

const serveIn = (folder: string, flags = '') => keyglass(`serve --port 0 --dir ${folder} ${flags}`.trim())

async function connect(serve: ReturnType<typeof serveIn>) {
  return client(await serve.storePort()).on('error', () => {})
}

function fileHolding(contents: Buffer) {
  const path = join(temporaryFolder(), 'given.rdb')
  writeFileSync(path, contents)
  return path
}

async function refusalOf(serve: ReturnType<typeof serveIn>) {
  expect(await serve.exited).toBe(1)
  return serve.stderr
}

test('the store is saved on quit and loaded on start', async () => {
  const folder = join(temporaryFolder(), 'new/store')
  const first = serveIn(folder)
  await (await connect(first)).hset('user:1', 'name', 'Ada')
  expect(await first.stop()).toBe(0)
  expect(readdirSync(folder).sort()).toEqual(['keyglass-format', 'store.rdb'])
  expect(await (await connect(serveIn(folder))).hgetall('user:1')).toEqual({ name: 'Ada' })
})

test.skipIf(process.platform === 'win32')('the folder and its files are private', async () => {
  const folder = temporaryFolder()
  chmodSync(folder, 0o755)
  const serve = serveIn(folder)
  await (await connect(serve)).set('a', 1)
  await serve.stop()
  const permissionsOf = (name: string) => statSync(join(folder, name)).mode & 0o777
  expect(['.', 'store.rdb', 'keyglass-format'].map(permissionsOf)).toEqual([0o700, 0o600, 0o600])
})

test('a second process is refused, but after a kill the store starts with what was saved in the background', async () => {
  const folder = temporaryFolder()
  const first = serveIn(folder)
  await (await connect(first)).set('a', 1)
  expect(await refusalOf(serveIn(folder))).toContain(`Another Keyglass is using the data folder ${folder}.`)
  await vi.waitFor(() => expect(existsSync(join(folder, 'store.rdb'))).toBe(true), { timeout: 60_000 })
  await first.stop('SIGKILL')
  const unfinished = join(folder, '.keyglass-0123456789ab.tmp')
  writeFileSync(unfinished, 'REDIS')
  expect(await (await connect(serveIn(folder))).get('a')).toBe('1')
  expect(existsSync(unfinished)).toBe(false)
})

test.each([
  [
    'store.rdb',
    SNAPSHOT.subarray(0, -4),
    /store\.rdb is truncated: .*at byte \d+.*\n.*Move .*store\.rdb away/,
  ],
  ['store.rdb', fileOf(EVERY_RECORD), /Saving would lose part of store\.rdb.*"tools"/],
  ['keyglass-format', Buffer.from('2\n'), /written by a newer Keyglass \(format 2/],
  ['keyglass-format', Buffer.from('?'), /keyglass-format is damaged/],
])('a %s that cannot be used stops the start and is left alone (%#)', async (name, contents, cause) => {
  const folder = temporaryFolder()
  writeFileSync(join(folder, name), contents)
  expect(await refusalOf(serveIn(folder))).toMatch(cause)
  expect([readdirSync(folder), readFileSync(join(folder, name))]).toEqual([[name], contents])
})

test('a save that fails on quit is reported', async () => {
  const folder = temporaryFolder()
  const serve = serveIn(folder)
  const redis = await connect(serve)
  mkdirSync(join(folder, 'store.rdb/in the way'), { recursive: true })
  await redis.set('a', 1)
  expect(await serve.stop()).toBe(1)
  expect(serve.stderr).toContain(
    `The latest changes were not saved. Cannot write ${join(folder, 'store.rdb')}: `,
  )
  expect(readdirSync(folder).sort()).toEqual(['keyglass-format', 'store.rdb'])
})

test('a process that has lost its lock writes no more', async () => {
  const folder = temporaryFolder()
  const serve = serveIn(folder)
  const redis = await connect(serve)
  renameSync(join(folder, 'keyglass.lock'), join(folder, 'taken'))
  await vi.waitFor(async () => (await redis.incr('a'), expect(serve.stderr).toContain('lost its lock')), {
    timeout: 60_000,
  })
  await redis.set('later', 1)
  expect(await serve.stop()).toBe(1)
  expect(await (await connect(serveIn(folder))).exists('later')).toBe(0)
})

test('--load fills an empty store, says what it left out, and is refused once the store holds keys', async () => {
  const folder = temporaryFolder()
  const load = `--load ${fileHolding(fileOf(EVERY_RECORD))}`
  const first = serveIn(folder, load)
  expect(await (await connect(first)).get('number')).toBe('-40000')
  await first.stop()
  expect(first.stdout).toContain('Loaded 23 keys from given.rdb.')
  expect(first.stderr).toContain("Keyglass cannot hold modules' own data")
  expect(await refusalOf(serveIn(folder, load))).toContain(
    '--load needs an empty store, and this one holds 23 keys.',
  )
})

test('a start that fails after --load saves nothing, so it can be tried again', async ({
  onTestFinished,
}) => {
  const folder = temporaryFolder()
  const load = `--load ${fileHolding(SNAPSHOT)}`
  const { port, release } = await occupyPort()
  onTestFinished(async () => void (await release()))
  expect(await refusalOf(serveIn(folder, `${load} --port ${port}`))).toContain('already in use')
  expect(await (await connect(serveIn(folder, load))).get('loaded')).toBe('yes')
})

test('--load of a foreign file fails in one line that names the cause', async () => {
  const serve = keyglass(`serve --memory --port 0 --load ${fileHolding(Buffer.from('{"a":1}'))}`)
  expect(await refusalOf(serve)).toBe('keyglass: given.rdb is not an RDB snapshot: it looks like JSON.\n')
})
