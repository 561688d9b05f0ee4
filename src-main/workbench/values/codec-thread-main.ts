import { parentPort } from 'node:worker_threads'
import type { Decoding, Encoding } from '../../api/values'
import { codecs } from './codecs'

// A fault of our own is left unhandled: it ends the thread, and `CodecThread` passes it on.
parentPort!.on('message', ([name, request]: [keyof typeof codecs, Decoding & Encoding]) => {
  void codecs[name](request).then((answer) => parentPort!.postMessage(answer))
})
