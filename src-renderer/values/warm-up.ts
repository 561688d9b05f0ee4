import { call, link } from '../api/client'
import { textToBytes } from '../ui/bytes'

/** Well within the time for which an unused codec thread is kept. */
const freshMilliseconds = 10_000
let warmedAt = -Infinity

/** Starts the codecs' thread and loads the text editor, which would otherwise make the first value slow to open. */
export function warmUpValues(): void {
  if (link.value.state !== 'open' || performance.now() - warmedAt < freshMilliseconds) return
  warmedAt = performance.now()
  void call('values.decode', { bytes: textToBytes('some plain text') })
  void import('./editor/CodeEditor.vue')
}
