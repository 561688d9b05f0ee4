import { parentPort } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import { Workbench } from '../workbench/workbench'
import type { HostCalls, WorkerCalls } from './control'
import { linkWindow, type WindowLink } from './window-link'

const hostPort = parentPort!
const links = new Map<number, WindowLink>()
/** The host makes no other call until `start` has succeeded. */
let workbench: Workbench
let savesOnStop = false

const calls: WorkerCalls = {
  async start(options, stopSignal) {
    workbench = await Workbench.start(options, {
      stopSignal,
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
  eventNames: ['toWindow', 'shutDown', 'scriptStuck'],
  // The keychain may be waiting for the user.
  timeout: -1,
})
