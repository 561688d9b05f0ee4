import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import type { WindowCalls } from '../api'
import type { Workbench } from '../workbench/workbench'

/** A call is the only birpc message that a window sends. Anything else could throw inside birpc and end the thread. */
function checkedRequest(message: unknown): unknown {
  const { t: type, i: id, m: method, a: args } = Object(message) as Record<string, unknown>
  const isCall = type === 'q' && typeof id === 'string' && method === 'call' && Array.isArray(args)
  if (isCall && args.length === 2 && typeof args[0] === 'string')
    return { t: type, i: id, m: method, a: args }
  throw new Error('It is not a call.')
}

export interface WindowLink {
  receive(message: Uint8Array): void
  close(): void
}

/** The workbench's end of its conversation with one window. */
export function linkWindow(workbench: Workbench, send: (message: Uint8Array) => void): WindowLink {
  let receive: WindowLink['receive']
  const session = workbench.attach((name, payload) => {
    window.$callEvent('emit', name, payload).catch(report)
  })
  const window = createBirpc<WindowCalls, object>(
    { call: (name: string, input: unknown) => workbench.call(name, input, session) },
    {
      post: send,
      on: (listener) => {
        receive = listener
      },
      // A view would take the encoder's whole buffer across with it.
      serialize: (message) => encode(message, { ignoreUndefined: true }).slice(),
      deserialize: (message: Uint8Array) => checkedRequest(decode(message)),
      onGeneralError: report,
    },
  )
  return { receive: (message) => receive(message), close: () => session.close() }
}

function report(error: unknown): true {
  console.error('A message between the window and the store was dropped:', error)
  return true
}
