import { setTimeout } from 'node:timers/promises'

const sliceMilliseconds = 4
/** So work in slices takes about a twentieth of a thread that apps could fill. */
const longestRest = 80
const busyShare = 0.7

/** Starts a slice of long work. The function that it returns tells when apps should be served again. */
export function startSlice(): () => boolean {
  const end = performance.now() + sliceMilliseconds
  return () => performance.now() >= end
}

/** The function that it returns tells whether the thread has had little time to spare since this call. */
export function watchLoad(): () => boolean {
  const start = performance.eventLoopUtilization()
  return () => performance.eventLoopUtilization(start).utilization > busyShare
}

/** Rests between two slices, for as long as apps make full use of that. */
export async function leaveThreadToApps(): Promise<void> {
  const end = performance.now() + longestRest
  const isBusy = watchLoad()
  do await setTimeout(sliceMilliseconds)
  while (isBusy() && performance.now() < end)
}
