import { CommandError } from './command-error'

/** The process has no room. In Redis's words, which client libraries know. */
export const outOfMemory = new CommandError("OOM command not allowed when used memory > 'maxmemory'.")

/** An import, a restore or an undo would leave more than the setting allows. */
export class OverMaxmemory extends CommandError {
  constructor(
    readonly neededBytes: number,
    readonly maxmemory: number,
  ) {
    const [needed, limit] = [neededBytes, maxmemory].map((bytes) => bytes.toLocaleString('en'))
    super(`OOM The store would take about ${needed} bytes, and maxmemory is ${limit}. Nothing was changed.`)
  }
}

/** Also where the system has refused the memory, as it does under `ulimit` or without overcommit. */
export function isOutOfMemory(error: unknown): boolean {
  return error === outOfMemory || (error instanceof RangeError && error.message.includes('allocation failed'))
}
