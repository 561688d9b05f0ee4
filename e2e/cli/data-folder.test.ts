import { execFileSync } from 'node:child_process'
import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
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

const logFile = (folder: string) => join(folder, 'appendonlydir/appendonly.aof.1.incr.aof')

test('the store is there again after a quit, and SHUTDOWN SAVE leaves dump.rdb too', async () => {
  const folder = join(temporaryFolder(), 'new/store')
  const first = serveIn(folder)
  await (await connect(first)).hset('user:1', 'name', 'Ada')
  expect(await first.stop()).toBe(0)
  expect(readdirSync(folder).sort()).toEqual(['appendonlydir', 'keyglass-format'])
  const second = serveIn(folder, '--appendonly yes')
  const redis = await connect(second)
  expect(await redis.hgetall('user:1')).toEqual({ name: 'Ada' })
  await expect(redis.shutdown('SAVE')).rejects.toThrow('closed')
  expect([await second.exited, existsSync(join(folder, 'dump.rdb'))]).toEqual([0, true])
})

test.skipIf(process.platform === 'win32')('the folder and its files are private', async () => {
  const folder = temporaryFolder()
  chmodSync(folder, 0o755)
  const serve = serveIn(folder, `--load ${fileHolding(SNAPSHOT)}`)
  await (await connect(serve)).save()
  await serve.stop()
  const permissionsOf = (name: string) => statSync(join(folder, name)).mode & 0o777
  const folders = ['.', 'appendonlydir']
  const files = readdirSync(folder, { recursive: true }).filter((name) => !folders.includes(name))
  expect([folders.map(permissionsOf), files.map(permissionsOf)]).toEqual([
    [0o700, 0o700],
    Array(5).fill(0o600),
  ])
})

test('a second process is refused, however long the path, but not after a kill', async () => {
  const folder = join(temporaryFolder(), 'long'.repeat(30))
  const first = serveIn(folder)
  await (await connect(first)).set('a', 1)
  expect(await refusalOf(serveIn(folder))).toContain(`Another Keyglass is using the data folder ${folder}.`)
  await first.stop('SIGKILL')
  for (const inner of ['.', 'appendonlydir'])
    writeFileSync(join(folder, inner, '.keyglass-0123456789ab.tmp'), 'REDIS')
  const next = serveIn(folder)
  expect(await (await connect(next)).get('a')).toBe('1')
  await next.stop()
  expect(readdirSync(folder, { recursive: true }).filter((name) => /\.(tmp|lock)$/.test(name))).toEqual([])
})

test.each([
  ['dump.rdb', SNAPSHOT, /holds another server's dump\.rdb.*--load/],
  ['keyglass-format', Buffer.from('2\n'), /written by a newer Keyglass \(format 2/],
  ['keyglass-format', Buffer.from('?'), /keyglass-format is damaged/],
])('a %s that cannot be used stops the start and is left alone (%#)', async (name, contents, cause) => {
  const folder = temporaryFolder()
  writeFileSync(join(folder, name), contents)
  expect(await refusalOf(serveIn(folder))).toMatch(cause)
  expect([readdirSync(folder), readFileSync(join(folder, name))]).toEqual([[name], contents])
})

test('a damaged log stops the start and is left alone, until --recover is given', async () => {
  const folder = temporaryFolder()
  const first = serveIn(folder)
  await (await connect(first)).pipeline().set('a', 1).set('b', 2).exec()
  await first.stop()
  const contents = readFileSync(logFile(folder)).fill('?', 50, 51)
  writeFileSync(logFile(folder), contents)
  expect(await refusalOf(serveIn(folder))).toMatch(/1\.incr\.aof is damaged: .*at byte 50.*\n.*--recover/)
  expect(readFileSync(logFile(folder))).toEqual(contents)
  const recovered = serveIn(folder, '--recover')
  expect(await (await connect(recovered)).keys('*')).toEqual(['a'])
  expect(recovered.stdout).toContain('The damaged files are kept in')
})

// A limit on the size of files fails a write as a full disk does, and can be lifted again.
test.skipIf(process.platform !== 'linux')(
  'a full disk refuses writes until there is room again',
  async () => {
    const folder = temporaryFolder()
    const serve = serveIn(folder)
    const limitFiles = (bytes: string) =>
      execFileSync('prlimit', ['--pid', String(serve.pid), `--fsize=${bytes}:`])
    const [writer, redis] = [await connect(serve), await connect(serve)]
    await writer.set('a', 1)
    limitFiles('100')
    await expect(writer.set('unconfirmed', 'x'.repeat(100))).rejects.toThrow('closed')
    await expect(redis.set('b', 2)).rejects.toThrow('MISCONF Errors writing to the AOF file: file too large')
    await expect(redis.eval("return redis.call('SET', 'b', 2)", 0)).rejects.toThrow('MISCONF')
    expect(await redis.get('a')).toBe('1')
    limitFiles('unlimited')
    await vi.waitFor(() => redis.set('c', 3), { timeout: 60_000 })
    limitFiles('100')
    await expect(redis.set('d', 4)).rejects.toThrow('closed')
    expect(await serve.stop()).toBe(1)
    expect(serve.stderr).toMatch(
      /Writes are refused.*\n.*writes go on.*\n.*\n.*latest changes were not saved/,
    )
    expect(await (await connect(serveIn(folder))).mget('a', 'b', 'c', 'd')).toEqual(['1', null, '3', null])
  },
)

test('--load fills an empty store, says what it left out, and is refused once the store holds keys', async () => {
  const folder = temporaryFolder()
  const load = `--load ${fileHolding(fileOf(EVERY_RECORD))}`
  const first = serveIn(folder, load)
  expect(await (await connect(first)).get('number')).toBe('-40000')
  await first.stop('SIGKILL')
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
