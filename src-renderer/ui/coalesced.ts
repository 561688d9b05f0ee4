/** Runs `work` one call at a time. All the calls that come while it runs are answered by one more run. */
export function coalesced(work: () => Promise<void>): () => Promise<void> {
  let running = Promise.resolve()
  let next: Promise<void> | undefined
  function start(): Promise<void> {
    next = undefined
    return (running = work())
  }
  return () => (next ??= running.then(start, start))
}
