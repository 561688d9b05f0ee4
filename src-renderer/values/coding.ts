import type { Failure, Result } from '../../src-main/api/method'
import type { Coded, Format, Reading } from '../../src-main/api/values'
import { call } from '../api/client'
import type { NumberedPart, ShownValue } from './shown-value'
import { describeProblem } from './wording'

/** `at` is the place of a mistake in the typed text. */
export type ValueFailure = Failure & { at?: number }

export async function decode(
  part: NumberedPart,
  bytes: Uint8Array,
  wanted: Partial<Reading>,
): Promise<Result<ShownValue>> {
  const decoded = explained(await call('values.decode', { bytes, ...wanted, isPart: part.parts > 1 }))
  return decoded.ok ? { ok: true, value: { part, bytes, decoded: decoded.value } } : decoded
}

/** The bytes that `typed`, an edit of what is shown, stands for. */
export async function encode({ bytes, decoded }: ShownValue, typed: string): Promise<Result<Uint8Array>> {
  if (typed === decoded.text) return { ok: true, value: bytes }
  const { layers, format } = decoded
  return explained(await call('values.encode', { bytes, layers, format, text: typed }), format, typed)
}

function explained<Value>(answer: Result<Coded<Value>>, format?: Format, typed?: string): Result<Value> {
  if (!answer.ok) return answer
  if ('value' in answer.value) return { ok: true, value: answer.value.value }
  const { problem } = answer.value
  const error: ValueFailure = { code: 'invalid', message: describeProblem(problem, format, typed) }
  if (problem.kind === 'syntax') error.at = problem.at
  return { ok: false, error }
}
