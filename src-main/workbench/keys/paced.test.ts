import { afterEach, expect, test, vi } from 'vitest'
import { longestGap, Paced } from './paced'

afterEach(() => {
  vi.useRealTimers()
  vi.restoreAllMocks()
})

test.each([
  ['idle', 0, 10],
  ['busy', 1, 1],
])(
  'the first request runs at once, and steady ones are spaced while the thread is %s',
  (_, utilization, runsPerGap) => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
    vi.spyOn(performance, 'eventLoopUtilization').mockReturnValue({ idle: 0, active: 0, utilization })
    const action = vi.fn()
    const paced = new Paced(action)
    paced.request()
    vi.advanceTimersByTime(1)
    expect(action).toHaveBeenCalledTimes(1)
    for (let passed = 0; passed < longestGap; passed++) {
      paced.request()
      vi.advanceTimersByTime(1)
    }
    expect(action).toHaveBeenCalledTimes(1 + runsPerGap)
    vi.runAllTimers()
    action.mockClear()
    paced.request()
    paced.cancel()
    vi.runAllTimers()
    expect(action).not.toHaveBeenCalled()
  },
)
