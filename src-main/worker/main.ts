import { parentPort } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import { resumedOptions } from '../workbench/resumption'
import { Workbench } from '../workbench/workbench'
import type { HostCalls, WorkerCalls } from './control'
import { tuneCompiler } from './tune-compiler'
import { linkWindow, type WindowLink } from './window-link'

tuneCompiler()

const hostPort = parentPort!
const links = new Map<number, WindowLink>()
/** The host makes no other call until `start` has succeeded. */
let workbench: Workbench
let savesOnStop = false

// A job that fails with nobody waiting for it is no reason to end the store, as Node would.
process.on('unhandledRejection', (error) => console.error('A job in the background failed:', error))

const calls: WorkerCalls = {
  async start(asked, stopSignal, resumption) {
    const options = resumption ? resumedOptions(asked, resumption) : asked
    workbench = await Workbench.start(options, {
      stopSignal,
      resumption,
      keychain: {
        isAvailable: () => host.hasKeychain(),
        encrypt: (text) => host.encrypt(text),
        decrypt: (sealed) => host.decrypt(sealed),
      },
      shutDown(save) {
        savesOnStop = save
        void host.shutDown()
      },
      onStuckScript: (script) => void host.scriptStuck(script ?? null),
      log: (message) => console.error(`Lua: ${Buffer.from(message, 'latin1').toString()}`),
    })
    workbench.onResumption((latest) => void host.remember(latest))
    for (const target of options.open ?? []) void workbench.open(target)
    return workbench.port
  },
  attach(window) {
    const link = linkWindow(workbench, (message) => void host.toWindow(window, message))
    links.set(window, link)
  },
  fromWindow: (window, message) => links.get(window)?.receive(message),
  detach(window) {
    links.get(window)?.close()
    links.delete(window)
  },
  grantFile: (path) => workbench.files.grant(path),
  open: (target) => void workbench.open(target),
  stop() {
    links.clear()
    return workbench.stop(savesOnStop)
  },
  exit: () => process.exit(),
}

const host = createBirpc<HostCalls, WorkerCalls>(calls, {
  post: (message) => hostPort.postMessage(message),
  on: (listener) => void hostPort.on('message', listener),
  eventNames: ['toWindow', 'shutDown', 'scriptStuck', 'remember'],
  // The keychain may be waiting for the user.
  timeout: -1,
})
