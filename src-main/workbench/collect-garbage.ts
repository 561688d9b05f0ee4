import { setFlagsFromString } from 'node:v8'
import { runInNewContext } from 'node:vm'

/** An idle thread never collects by itself, however large the buffers are that it has let go of. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc')
  runInNewContext('gc()')
}
