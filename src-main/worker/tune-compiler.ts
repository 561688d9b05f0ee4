import { setFlagsFromString } from 'node:v8'

/**
 * V8's defaults suit web pages. A command is a long chain of small functions over seven classes of value, and runs
 * about a quarter faster when V8 may tell that many classes apart, and inline the whole chain.
 */
export function tuneCompiler(): void {
  setFlagsFromString('--max-valid-polymorphic-map-count=8')
  setFlagsFromString('--max-inlined-bytecode-size=700')
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=4000')
  setFlagsFromString('--max-inlined-bytecode-size-absolute=8000')
}
