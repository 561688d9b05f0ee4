import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import { z } from 'zod'
import type { WindowCalls } from '../api'
import type { Workbench } from '../workbench/workbench'

/** The only birpc message that a window sends. Anything else could throw inside birpc and end the thread. */
const request = z.object({
  t: z.literal('q'),
  i: z.string(),
  m: z.literal('call'),
  a: z.tuple([z.string(), z.unknown()]),
})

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
      deserialize: (message: Uint8Array) => request.parse(decode(message)),
      onGeneralError: report,
    },
  )
  return { receive: (message) => receive(message), close: () => session.close() }
}

function report(error: unknown): true {
  console.error('A message between the window and the store was dropped:', error)
  return true
}
