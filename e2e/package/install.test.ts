import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { pathToFileURL } from 'node:url'
import { promisify } from 'node:util'
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest'
import { version } from '../../package.json'
import { attachWindow, client } from '../cli/support'
import { freePort, repositoryRoot } from '../support/keyglass-process'

const installing = 600_000
const env = {
  // What `npm test` says of this project, or a git hook of this repository, is not for the ones made here.
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(npm_config_local_prefix$|NODE_ENV$|GIT_)/.test(name)),
  ),
  npm_config_prefer_offline: 'true',
  npm_config_audit: 'false',
  npm_config_fund: 'false',
}

async function run(cwd: string, program: string, ...args: string[]) {
  return (await promisify(execFile)(program, args, { cwd, env, timeout: installing })).stdout
}

/** The working tree as it is now, committed or not, in a repository of its own. */
async function commitWorkingTree(folder: string) {
  const listed = await run(
    repositoryRoot,
    'git',
    'ls-files',
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
  )
  for (const file of listed.split('\0').filter((file) => file && existsSync(join(repositoryRoot, file))))
    cpSync(join(repositoryRoot, file), join(folder, file))
  const git = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false']
  for (const step of ['init', 'add .', 'commit -qm Test'])
    await run(folder, 'git', ...git, ...step.split(' '))
}

async function install(project: string, source: string) {
  mkdirSync(project)
  writeFileSync(join(project, 'package.json'), '{}')
  await run(project, 'npm', 'install', source)
}

// The browser's stand-in is a script for xdg-open.
describe.runIf(process.platform === 'linux')('installed outside the checkout', () => {
  let root: string

  beforeAll(async () => {
    root = mkdtempSync(join(tmpdir(), 'keyglass-test-'))
    const source = join(root, 'source')
    await commitWorkingTree(source)
    // npm 10 builds even when it is told to ignore scripts.
    symlinkSync(join(repositoryRoot, 'node_modules'), join(source, 'node_modules'))
    // The install from git builds. Packing takes the build that `npm test` has made, to spare a second one.
    cpSync(join(repositoryRoot, 'out'), join(source, 'out'), { recursive: true })
    await Promise.all([
      install(join(root, 'git'), `git+${pathToFileURL(source).href}`),
      run(source, 'npm', 'pack', '--silent', '--ignore-scripts').then((name) =>
        install(join(root, 'tarball'), join(source, name.trim())),
      ),
    ])
  }, installing)

  afterAll(() => rmSync(root, { recursive: true }))

  test('a global install from git that npm would leave broken is refused, with the way out', async () => {
    const url = `git+${pathToFileURL(join(root, 'source')).href}`
    await expect(
      run(root, 'npm', 'install', '--global', '--prefix', join(root, 'global'), url),
    ).rejects.toThrow('npm needs --install-links')
  })

  describe.each(['tarball', 'git'])('from a %s', (from) => {
    const inProject = (...path: string[]) => join(root, from, ...path)
    const bin = () => inProject('node_modules/.bin/keyglass')
    const keyglass = (line: string) => run(inProject(), bin(), ...line.split(' '))

    function launch(args: string[], more = {}) {
      const child = spawn(bin(), args, { env: { PATH: process.env.PATH, HOME: inProject('home'), ...more } })
      const ended = Promise.all([once(child, 'close'), text(child.stdout), text(child.stderr)])
      async function stop() {
        child.kill()
        const [[code], stdout, stderr] = await ended
        return { code, stdout, stderr }
      }
      onTestFinished(async () => void (await stop()))
      return stop
    }

    test('it brings no other package, and the licences of those inside it', async () => {
      expect(readdirSync(inProject('node_modules')).filter((name) => name[0] !== '.')).toEqual(['keyglass'])
      expect(await keyglass('--version')).toBe(`${version}\n`)
      const bundled = { main: 'commander', worker: 'ioredis', codecs: 'snappyjs', renderer: 'naive-ui' }
      for (const [folder, name] of Object.entries(bundled))
        expect(readFileSync(inProject('node_modules/keyglass/out', folder, 'licenses.md'), 'utf8')).toContain(
          `## ${name} `,
        )
      expect(readFileSync(inProject('node_modules/keyglass/out/notices.md'), 'utf8')).toContain('PUC-Rio')
    })

    test('keyglass opens the window in the browser, and says nothing of Electron', async () => {
      const [browser, opened] = [inProject('browser'), inProject('opened')]
      writeFileSync(browser, `#!/bin/sh\nprintf %s "$1" > '${opened}'\n`, { mode: 0o755 })
      const stop = launch(['--port', '0', '--ui-port', '0'], { BROWSER: browser })
      await expect.poll(() => readFileSync(opened, 'utf8'), { timeout: 60_000 }).toContain('token=')
      const url = readFileSync(opened, 'utf8')
      expect(await (await fetch(url)).text()).toContain('<title>Keyglass')
      const { call } = await attachWindow(url)
      const { port } = (await call('store.status', {})).value
      expect(await stop()).toEqual({ code: 0, stdout: `Store: ${port.url}\nUI: ${url}\n`, stderr: '' })
    })

    test('serve runs Lua', async () => {
      const port = await freePort()
      launch(['serve', '--memory', '--port', String(port)])
      const redis = client(port, { retryStrategy: () => 100, maxRetriesPerRequest: null }).on(
        'error',
        () => {},
      )
      expect(await redis.eval('return cjson.encode({ARGV[1]})', 0, 'hello')).toBe('["hello"]')
    })

    test('convert, info and diff work', async () => {
      writeFileSync(inProject('a.redis'), 'SET greeting hello\n')
      writeFileSync(inProject('b.redis'), 'SET greeting goodbye\n')
      expect(await keyglass('convert a.redis a.rdb')).toContain('Wrote 1 key to a.rdb')
      expect(JSON.parse(await keyglass('info a.rdb --json'))).toMatchObject({ keys: 1 })
      expect(await keyglass('diff a.redis a.rdb')).toBe('')
      await expect(keyglass('diff a.rdb b.redis')).rejects.toMatchObject({
        code: 1,
        stdout: expect.stringContaining('"hello" -> "goodbye"'),
      })
    })

    test('a consumer type-checks and runs, as ESM and as CommonJS', async () => {
      const consumer = `
        import { startServer, type Server } from 'keyglass'
        async function count(server: Server): Promise<number> {
          // @ts-expect-error A jump is a number.
          await server.clock.advance('1s').catch(() => {})
          return (await server.checkpoints.save('empty')).keys
        }
        void (async () => {
          await using server = await startServer({ settings: { maxmemory: '1gb' } })
          console.log(await count(server))
        })()`
      for (const file of ['use.mts', 'use.cts']) writeFileSync(inProject(file), consumer)
      const tsc = join(repositoryRoot, 'node_modules/typescript/bin/tsc')
      const flags = '--strict --module node16 --target es2022 --skipDefaultLibCheck use.mts use.cts'
      await run(inProject(), process.execPath, tsc, ...flags.split(' '))
      for (const file of ['use.mjs', 'use.cjs'])
        expect(await run(inProject(), process.execPath, file)).toBe('0\n')
    })
  })
})
