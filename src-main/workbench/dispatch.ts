import type { z } from 'zod'
import { t } from '../../language'
import { methods, type MethodName, type Methods } from '../api'
import type { Failure, Result } from '../api/method'
import { OutcomeUnknown, Unreachable } from '../sources/remote/errors'
import { SourceError } from '../sources/source'
import type { Handlers } from './handlers'
import { limitRefusal } from './limit-refusals'
import { Refusal } from './refusal'
import type { WindowSession } from './window-session'

type AnyHandler = (input: unknown, window: WindowSession) => unknown

type Around = (name: MethodName, input: unknown, window: WindowSession, run: () => unknown) => unknown

/** Validates one call from a window and runs its handler. Never rejects: a failure is a value. */
export async function dispatch(
  handlers: Handlers<Methods>,
  name: string,
  input: unknown,
  window: WindowSession,
  around: Around = (_name, _input, _window, run) => run(),
): Promise<Result<unknown>> {
  try {
    if (!isMethodName(name)) throw new Refusal('invalid', t('Unknown request: {name}.', { name }))
    const parsed = methods[name].input.safeParse(input)
    if (!parsed.success) throw new Refusal('invalid', describeIssues(parsed.error.issues))
    const run = (): unknown => (handlers[name] as AnyHandler)(parsed.data, window)
    return { ok: true, value: await around(name, parsed.data, window, run) }
  } catch (error) {
    return { ok: false, error: toFailure(name, limitRefusal(error) ?? error) }
  }
}

function isMethodName(name: string): name is MethodName {
  return Object.hasOwn(methods, name)
}

function describeIssues(issues: z.core.$ZodIssue[]): string {
  return issues
    .map(({ path, message }) => (path.length ? `${path.join('.')}: ${message}` : message))
    .join('; ')
}

function toFailure(name: string, error: unknown): Failure {
  if (error instanceof Refusal) return { code: error.code, message: error.message }
  if (error instanceof OutcomeUnknown) return { code: 'unconfirmed', message: error.message }
  if (error instanceof Unreachable) return { code: 'unavailable', message: error.message }
  if (error instanceof SourceError) return { code: 'refused', message: error.message }
  console.error(`${name} failed:`, error)
  return {
    code: 'internal',
    message: t('Keyglass met a fault of its own in {name}. {cause}', { name, cause: String(error) }),
  }
}
