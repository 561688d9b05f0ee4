import { setTimeout } from 'node:timers/promises'

const sliceMilliseconds = 4
const busyShare = 0.5
/** Keeping up with more new and removed keys than this would take over a tenth of the thread. */
const rushPerMillisecond = 20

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

/** Rests between two slices, for as long as apps keep the thread busy or `changesSoFar` tells of a rush of writes. */
export async function leaveThreadToApps(longest: number, changesSoFar: () => number): Promise<void> {
  const start = performance.now()
  const isBusy = watchLoad()
  for (;;) {
    await setTimeout(sliceMilliseconds)
    const rested = performance.now() - start
    if (rested >= longest || !(isBusy() || changesSoFar() > rested * rushPerMillisecond)) return
  }
}
