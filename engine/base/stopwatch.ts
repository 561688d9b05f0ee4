import { hrtime } from 'node:process'

/** Milliseconds since an arbitrary start. Each command reads it, and `performance.now` takes half as long again. */
export function stopwatch(): number {
  const time = hrtime()
  return time[0] * 1e3 + time[1] / 1e6
}
