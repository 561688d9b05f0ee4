import { parentPort, type MessagePort } from 'node:worker_threads'
import { createBirpc } from 'birpc'
import type { OwnerCalls, ServerCalls } from './calls'
import { serverCalls } from './server-calls'

/** So that a suite with a server for each test loads the engine once. */
const lingerMilliseconds = 1000

const parent = parentPort!
let servers = 0
let lingering: NodeJS.Timeout | undefined

// Node would end the thread, and every server in it.
process.on('unhandledRejection', (error) => console.error(error))

parent.on('message', (port: MessagePort) => {
  servers++
  clearTimeout(lingering)
  port.once('close', () => {
    if (--servers === 0) lingering = setTimeout(() => parent.postMessage('idle'), lingerMilliseconds)
  })
  const owner = createBirpc<OwnerCalls, ServerCalls>(
    serverCalls((ticket): void => void owner.scriptStuck(ticket)),
    {
      post: (message) => port.postMessage(message),
      on: (listener) => void port.on('message', listener),
      eventNames: ['scriptStuck'],
    },
  )
})
