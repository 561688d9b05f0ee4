import { connect } from 'node:net'
import type { Endpoint } from '../../api/server-address'

const patienceMilliseconds = 3000

/** Whether what listens there answers PING as Redis does, even if only to ask for a password. */
export function answersPing({ host, port }: Endpoint): Promise<boolean> {
  return new Promise((resolve) => {
    let reply = ''
    const socket = connect({ host, port, signal: AbortSignal.timeout(patienceMilliseconds) })
    socket.write('*1\r\n$4\r\nPING\r\n')
    socket.on('data', (chunk) => {
      reply += chunk.toString('latin1', 0, 16)
      if (reply.includes('\n') || reply.length >= 16) socket.destroy()
    })
    socket.on('error', () => socket.destroy())
    socket.on('close', () =>
      resolve(/^(\+PONG|-(NOAUTH|NOPERM|LOADING|BUSY|MISCONF|MASTERDOWN))/.test(reply)),
    )
  })
}
