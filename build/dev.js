// Serves the page with hot reloading, and restarts the host (Electron or web) whenever its code changes.
import { spawn } from 'node:child_process'
import { randomUUID } from 'node:crypto'
import { once } from 'node:events'
import { createServer as createNetServer } from 'node:net'
import { resolveConfig } from 'electron-vite'
import { build, createServer, mergeConfig } from 'vite'

async function freePort() {
  const server = createNetServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

const { main, preload, renderer } = (await resolveConfig({ logLevel: 'warn' }, 'serve')).config
const worker = { configFile: 'build/worker.vite.config.js', logLevel: 'warn' }
const codecs = { ...worker, configFile: 'build/codecs.vite.config.js' }

const hostPort = await freePort()
const proxy = { '^/host/(link|files)\\?': { target: `http://127.0.0.1:${hostPort}`, ws: true } }
const pageServer = await createServer(mergeConfig(renderer, { server: { host: '127.0.0.1', proxy } }))
await pageServer.listen()
const page = `${pageServer.resolvedUrls.local[0]}?token=${randomUUID()}`

let host

function startHost() {
  host = spawn(process.execPath, ['out/main/cli.js', '--ui-port', hostPort, ...process.argv.slice(2)], {
    stdio: 'inherit',
    env: { ...process.env, KEYGLASS_DEV_PAGE: page },
  })
  // A host that failed is started again at the next change; one that the user quit ends the run.
  host.once('exit', (code) => {
    if (code === 0 && !host.killed) process.exit()
    host = undefined
  })
}

async function stopHost() {
  if (host?.kill()) await once(host, 'exit')
}

const building = new Set([main, preload, worker, codecs])
let turn = Promise.resolve()

for (const config of [...building]) {
  const watcher = await build(mergeConfig(config, { build: { watch: {} } }))
  watcher.on('event', ({ code }) => {
    if (code === 'BUNDLE_START') building.add(config)
    if (code !== 'BUNDLE_END') return
    building.delete(config)
    if (building.size === 0) turn = turn.then(stopHost).then(startHost)
  })
}

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.on(signal, () => (turn = turn.then(stopHost).then(() => process.exit())))
}
