import { Socket } from 'node:net'
import { Bytes } from '../../base/bytes'
import { withView } from '../../base/buffers'

/** Every socket of the thread reads into this, one at a time. */
const inbox = withView(Buffer.allocUnsafeSlow(64 * 1024))

/**
 * Moves a connection that was accepted paused into a socket that hands what it reads straight to `receive`. An
 * ordinary one allocates a buffer for each read, which costs more than a command does, and a server has no option for that.
 */
export function readDirectly(accepted: Socket, receive: (chunk: Bytes) => void): Socket {
  const holder = accepted as Socket & { _handle: unknown }
  const callback = (length: number): boolean => {
    receive(new Bytes(inbox, 0, length).copy())
    return true
  }
  const options = { handle: holder._handle, allowHalfOpen: true, onread: { buffer: inbox, callback } }
  holder._handle = null
  accepted.destroy()
  return new Socket(options)
}
