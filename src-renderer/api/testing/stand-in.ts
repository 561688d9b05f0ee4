import { decode, encode } from '@msgpack/msgpack'
import { createBirpc } from 'birpc'
import { connect } from '../client'

/** Connects the client to a far end that answers calls with `answer`. */
export function connectToStandIn(answer, host = {}) {
  const listeners = new Set()
  let toWorkbench, setLink
  const workbench = createBirpc(
    { call: answer },
    {
      post: (message) => listeners.forEach((listener) => listener(message)),
      on: (listener) => (toWorkbench = listener),
      serialize: encode,
      deserialize: decode,
    },
  )
  connect({
    onStuckScript: () => () => undefined,
    ...host,
    send: (message) => void toWorkbench(message),
    onMessage: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
    onLinkState: (listener) => (setLink = (state) => listener({ state }))('open'),
  })
  return { workbench, setLink }
}
