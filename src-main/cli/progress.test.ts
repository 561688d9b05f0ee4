import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { showingProgress } from './progress'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

async function shownOn(isTTY: boolean, TERM: string) {
  vi.stubEnv('TERM', TERM)
  const written: string[] = []
  const failing = async (onProgress) => {
    onProgress?.({ fraction: 0.427, keys: 1234 })
    vi.advanceTimersToNextTimer()
    throw new Error('cut short')
  }
  const terminal = { isTTY, write: (text) => written.push(text) > 0 }
  await expect(showingProgress('Reading a.rdb', failing, terminal)).rejects.toThrow('cut short')
  expect(vi.getTimerCount()).toBe(0)
  return written
}

test('a terminal shows how far the work is, and is cleared even after a failure', async () => {
  expect(await shownOn(true, 'xterm')).toEqual([
    expect.stringContaining('Reading a.rdb… 42%, 1,234 keys'),
    '\x1b[K',
  ])
})

test('a pipe and a dumb terminal get nothing', async () => {
  expect(await shownOn(false, 'xterm')).toEqual([])
  expect(await shownOn(true, 'dumb')).toEqual([])
})
