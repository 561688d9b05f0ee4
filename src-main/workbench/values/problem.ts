import type { CodecProblem } from '../../api/values'
import { deepestNesting, largestPayload } from './limits'

export class CodecError extends Error {
  constructor(readonly problem: CodecProblem) {
    super(problem.kind)
  }
}

/** The bytes are not of the layer or format being read. Whoever chose that one adds its name. */
export class Malformed extends Error {}

export function expectWellFormed(condition: unknown): asserts condition {
  if (!condition) throw new Malformed()
}

export function tooLarge(): CodecError {
  return new CodecError({ kind: 'too-large', limit: largestPayload })
}

/** The depth of what is inside a container at `depth`. */
export function deeper(depth: number): number {
  if (depth >= deepestNesting) throw new CodecError({ kind: 'too-deep', limit: deepestNesting })
  return depth + 1
}

/** Undefined where the bytes or the text turn out not to fit. */
export function attempt<Value>(work: () => Value): Value | undefined {
  try {
    return work()
  } catch (error) {
    if (error instanceof Malformed || error instanceof CodecError) return undefined
    throw error
  }
}
