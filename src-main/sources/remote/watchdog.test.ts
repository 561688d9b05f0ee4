import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Watchdog } from './watchdog'

const never = new Promise(() => undefined)
beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a large request gets time to arrive, and only until it is answered', async () => {
  const onSilence = vi.fn()
  const watchdog = new Watchdog(20_000, onSilence)
  void watchdog.watch(new Promise((resolve) => setTimeout(resolve, 100_000)), 2 << 20)
  void watchdog.watch(never, 10)
  await vi.advanceTimersByTimeAsync(119_000)
  expect(onSilence).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(1000)
  expect(onSilence).toHaveBeenCalledOnce()
})

test('more requests do not put off the verdict, but a part of a reply does', () => {
  const onSilence = vi.fn()
  const watchdog = new Watchdog(20_000, onSilence)
  void watchdog.watch(never, 10)
  vi.advanceTimersByTime(15_000)
  watchdog.restart()
  vi.advanceTimersByTime(15_000)
  void watchdog.watch(never, 10)
  expect(onSilence).not.toHaveBeenCalled()
  vi.advanceTimersByTime(5000)
  expect(onSilence).toHaveBeenCalledOnce()
})
