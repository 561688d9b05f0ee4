/**
 * Calls `stop` on the first signal and ignores the rest. Under npm one Ctrl-C arrives twice, and the second
 * must not cut the save short. Returns a way to stop listening.
 */
export function onStopSignal(stop: () => void): () => void {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const
  let heard = false
  const listener = (): void => {
    if (!heard) stop()
    heard = true
  }
  for (const signal of signals) process.on(signal, listener)
  return () => {
    for (const signal of signals) process.off(signal, listener)
  }
}
