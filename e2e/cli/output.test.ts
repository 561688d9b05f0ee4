import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, existsSync, openSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, onTestFinished, test } from 'vitest'
import { freePort, repositoryRoot } from '../support/keyglass-process'
import { client, keyglass, temporaryFolder } from './support'

/** With its output going to a file, or to a reader that has left. */
function start(line: string, output: number | 'pipe' = 'pipe') {
  const cwd = temporaryFolder()
  writeFileSync(join(cwd, 'a.redis'), 'SET key 1\n')
  writeFileSync(join(cwd, 'b.redis'), 'SET key 2\n')
  const args = [join(repositoryRoot, 'out/main/cli.js'), ...line.split(' ')]
  const child = spawn(process.execPath, args, { cwd, stdio: ['ignore', output, 'pipe'] })
  onTestFinished(() => void child.kill())
  child.stdout?.destroy()
  const ended = Promise.all([once(child, 'close'), text(child.stderr)])
  return { child, ended: ended.then(([[code], stderr]) => ({ code, stderr })) }
}

test.each(['window', 'serve', 'convert', 'diff', 'info'])('%s --help tells its exit codes', async (name) => {
  const help = keyglass(`${name} --help`)
  expect(await help.exited).toBe(0)
  expect(help.stdout).toMatch(new RegExp(`^Usage: keyglass ${name} .*\\nExits with 0`, 's'))
})

test.each([
  ['--help', 0],
  ['info a.redis', 0],
  ['diff a.redis b.redis', 1],
])('%s is quiet when its reader leaves', async (line, code) => {
  expect(await start(line).ended).toEqual({ code, stderr: '' })
})

test('a store goes on when its reader leaves', async () => {
  const port = await freePort()
  const { child, ended } = start(`serve --memory --enable-debug-command yes --port ${port}`)
  const redis = client(port, { retryStrategy: () => 100, maxRetriesPerRequest: null }).on('error', () => {})
  await redis.call('DEBUG', 'LOG', 'unheard')
  expect(await redis.ping()).toBe('PONG')
  child.kill()
  expect(await ended).toEqual({ code: 0, stderr: '' })
})

test.runIf(existsSync('/dev/full')).each([
  ['info a.redis', 1],
  ['diff a.redis b.redis', 2],
])('%s fails when its output cannot be written', async (line, code) => {
  const full = openSync('/dev/full', 'w')
  onTestFinished(() => closeSync(full))
  expect(await start(line, full).ended).toEqual({ code, stderr: expect.stringContaining('ENOSPC') })
})
