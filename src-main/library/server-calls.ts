import { Engine, isLoopback } from '../../engine'
import { hostForClients, openPort } from '../workbench/store/store-port'
import { importWholeFile } from '../workbench/transfer/import-handlers'
import type { Loaded } from '.'
import type { OwnerCalls, ServerCalls } from './calls'
import type { ServedWindow } from './served-window'

/** One server, in the servers' thread. `start` is called first and `close` last, even after a start that failed. */
export function serverCalls(scriptStuck: OwnerCalls['scriptStuck']): ServerCalls {
  let engine: Engine
  let window: ServedWindow | undefined

  return {
    async start({ host, port, settings, snapshot, ui }, stopSignal) {
      engine = new Engine({
        stopSignal,
        onStuckScript(script) {
          if (script) scriptStuck(script.ticket)
          window?.setStuckScript(script ?? null)
        },
      })
      for (const [name, value] of settings) engine.settings.set(name, value)
      const password = Buffer.from(engine.settings.values.requirepass, 'latin1').toString()
      if (!isLoopback(host) && password === '')
        throw new Error(`Other machines could reach the server on ${host}. Give it the setting requirepass.`)
      const loaded = snapshot === undefined ? undefined : await load(engine, snapshot)
      const opened = await openPort(engine, host, port)
      if (opened.state !== 'listening') throw new Error(opened.message)
      if (ui) window = new (await import('./served-window')).ServedWindow(engine, opened, stopSignal)
      const login = password && `default:${encodeURIComponent(password)}@`
      return {
        url: opened.url.replace('//', `//${login}`),
        host: hostForClients(host),
        port: opened.port,
        uiUrl: await window?.listen(),
        loaded,
      }
    },
    close: () => window?.close() ?? engine.close(),

    now: () => Promise.resolve(engine.clock.state.now),
    freeze: () => engine.clock.freeze(),
    resume: () => engine.clock.resume(),
    advance: (milliseconds) => engine.clock.advance(milliseconds),
    reset: () => engine.clock.reset(),

    save: (name) => engine.checkpoints.save(name),
    restore: (name) => engine.checkpoints.restore(name),
    delete: (name) => engine.checkpoints.delete(name),
    list: () => Promise.resolve(engine.checkpoints.list()),
  }
}

async function load(engine: Engine, path: string): Promise<Loaded> {
  const { keys, expired, notices } = await importWholeFile(engine, path)
  return { keys, expired, notices }
}
