import { parentPort } from 'node:worker_threads'
import { codecs } from './codecs'

// A fault of our own is left unhandled: it ends the thread, and `CodecThread` passes it on.
parentPort!.on('message', ([name, request]: [keyof typeof codecs, never]) => {
  void codecs[name](request).then((answer) => parentPort!.postMessage(answer))
})
