import { expect, onTestFinished, vi } from 'vitest'
import { createTestStore } from '../../../../engine/testing/test-store'
import type { Input, MethodName, Output } from '../../../api'
import type { Excerpt } from '../../../api/common'
import type { Place } from '../../../api/editors/value'
import type { Result } from '../../../api/method'
import { EmbeddedSource } from '../../../sources/embedded-source'
import { dispatch } from '../../dispatch'
import { FileTokens } from '../../file-tokens'
import { Jobs } from '../../jobs'
import { Sources } from '../../sources'
import { WindowSession } from '../../window-session'
import { editorHandlers } from '..'
import { toItem } from '../items'

export const bytes = (text: string) => Buffer.from(text, 'latin1')
export const item = (text: string) => toItem(bytes(text))
export const textOf = ({ head }: Pick<Excerpt, 'head'>) => Buffer.from(head).toString('latin1')
export const whole = (text: string) => ({ bytes: bytes(text), offset: 0, length: text.length })
export const firstRows = { start: 0, count: 100 }
export const numbered = (prefix: string, count: number) => Array.from({ length: count }, (_, n) => prefix + n)

type Request<Name extends MethodName> = Omit<Input<Name>, 'source' | 'db' | 'key'>

/** How the workbench gets at a value: a server's structures are out of its reach. */
export const reaches = ['structures', 'commands'] as const

/** A window whose editor is on the key `k`, and `app` to write to the same store. Rests last until `rest()`. */
export function createBench(reach: (typeof reaches)[number] = 'structures') {
  vi.useFakeTimers({ toFake: ['performance'] })
  const { engine, clock, call: app, connect, untilBlocked } = createTestStore()
  const source = new EmbeddedSource(engine)
  if (reach === 'commands') Object.defineProperty(source, 'keyspace', { value: undefined })
  const runAll = vi.spyOn(source, 'runAll')
  const files = new FileTokens()
  const handlers = editorHandlers(new Sources(source), new Jobs(), files)
  const window = new WindowSession(() => {})
  onTestFinished(() => {
    window.close()
    vi.useRealTimers()
  })

  const attempt = <Name extends MethodName>(name: Name, request: Request<Name>) =>
    dispatch(handlers, name, { source: 'local', db: 0, key: bytes('k'), ...request }, window) as Promise<
      Result<Output<Name>>
    >

  async function ask<Name extends MethodName>(name: Name, request: Request<Name>) {
    const result = await attempt(name, request)
    if (!result.ok) expect.fail(`${name}: ${result.error.message}`)
    return result.value
  }

  async function outcome<Name extends MethodName>(name: Name, request: Request<Name>) {
    const result = await attempt(name, request)
    return result.ok ? 'ok' : result.error.code
  }

  return {
    engine,
    clock,
    files,
    app,
    connect,
    untilBlocked,
    ask,
    outcome,
    rest: () => vi.advanceTimersByTime(60_000),
    write: (place: Place, seen: string, typed: string, overwrite = false) =>
      outcome('value.write', { place, seen: whole(seen), bytes: bytes(typed), overwrite }),
    /** Sends `words` to the key in several commands. */
    fill(command: string, words: (string | number)[]) {
      for (let at = 0; at < words.length; at += 2000) app([command, 'k', ...words.slice(at, at + 2000)])
    },
    /** The names of the commands that `work` makes the workbench send. */
    async commandsOf(work: () => Promise<unknown>) {
      runAll.mockClear()
      await work()
      return runAll.mock.calls.flatMap(([, commands]) => commands.map(([name]) => name))
    },
  }
}
