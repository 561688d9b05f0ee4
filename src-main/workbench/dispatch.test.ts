import { afterEach, expect, test, vi } from 'vitest'
import { dispatch } from './dispatch'
import { FileTokens } from './file-tokens'
import { Refusal } from './refusal'
import { WindowSession } from './window-session'

const window = new WindowSession(() => {})
const listenWith = (handler, input) => dispatch({ 'store.listen': handler }, 'store.listen', input, window)

afterEach(() => vi.restoreAllMocks())

test('a handler gets the validated input and the window that called', async () => {
  const handler = vi.fn(() => 'answer')
  expect(await listenWith(handler, { port: 7000, extra: 1 })).toEqual({ ok: true, value: 'answer' })
  expect(handler).toHaveBeenCalledWith({ port: 7000 }, window)
})

test('malformed input names the field and never reaches the handler', async () => {
  const handler = vi.fn()
  const { error } = await listenWith(handler, { port: 70000 })
  expect(error).toEqual({ code: 'invalid', message: expect.stringMatching(/^port: .*65535/) })
  expect(handler).not.toHaveBeenCalled()
})

test.each(['nothing', 'constructor', '__proto__'])('the method %s is unknown', async (name) => {
  const { error } = await dispatch({}, name, {}, window)
  expect(error).toEqual({ code: 'invalid', message: `Unknown request: ${name}.` })
})

test('a refusal becomes a failure with its code and message', async () => {
  const { error } = await listenWith(() => Promise.reject(new Refusal('gone', 'It went.')), { port: 1 })
  expect(error).toEqual({ code: 'gone', message: 'It went.' })
})

test('any other error is logged and reported as internal', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {})
  const { error } = await listenWith(() => Promise.reject(new TypeError('broken')), { port: 1 })
  expect(error).toEqual({ code: 'internal', message: expect.stringContaining('broken') })
  expect(log).toHaveBeenCalledOnce()
})

test('a closed window hears nothing, and each disposal runs once even if it comes late', () => {
  const [deliver, early, withdrawn, late] = [vi.fn(), vi.fn(), vi.fn(), vi.fn()]
  const session = new WindowSession(deliver)
  session.onClose(early)
  session.onClose(withdrawn)()
  session.close()
  session.close()
  session.onClose(late)
  session.emit('jobs.progress', { job: 'a', fraction: 1, keys: 1 })
  expect([deliver, early, withdrawn, late].map((spy) => spy.mock.calls.length)).toEqual([0, 1, 0, 1])
})

test('only a granted token stands for a path', () => {
  const files = new FileTokens()
  expect(files.resolve(files.grant('/data/dump.rdb'))).toBe('/data/dump.rdb')
  expect(() => files.resolve('/data/dump.rdb')).toThrow(Refusal)
})
