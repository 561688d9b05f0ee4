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

test('a bug in the action is reported, and the next request still runs', () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] })
  const report = vi.spyOn(console, 'error').mockImplementation(() => {})
  const bug = new TypeError('broken')
  const paced = new Paced(() => {
    throw bug
  })
  for (let round = 0; round < 2; round++) {
    paced.request()
    vi.runAllTimers()
  }
  expect(report.mock.calls).toEqual([[bug], [bug]])
})
