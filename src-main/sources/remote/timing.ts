/** In milliseconds. */
export const usualTiming = {
  /** For each step of connecting: TCP, SSH, TLS and the greeting. */
  connect: 10_000,
  /** A server that owes a reply and sends nothing for this long is taken for lost. */
  silence: 20_000,
  /** How long a read waits for the server to come back. */
  patience: 15_000,
  /** How often a sentinel or a cluster is asked who holds the keys. */
  poll: 2000,
}
export type Timing = typeof usualTiming

/** The pause before another try: none at first, then longer each time. */
export function backoff(failures: number, longest: number): number {
  return failures === 0 ? 0 : Math.min(25 * 2 ** failures, longest)
}
