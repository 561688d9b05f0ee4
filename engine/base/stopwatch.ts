import process from 'node:process'

// An import would be looked up on each call, and `process` is a slow object.
const { hrtime } = process

/** Milliseconds since an arbitrary start. Each command reads it, and `performance.now` takes half as long again. */
export function stopwatch(): number {
  const time = hrtime()
  return time[0] * 1e3 + time[1] / 1e6
}
