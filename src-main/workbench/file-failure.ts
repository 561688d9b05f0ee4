import { getSystemErrorMap } from 'node:util'
import { SnapshotError } from '../../engine'
import { Refusal } from './refusal'

/**
 * Turns a failure of the file system, or a bad snapshot, into a message for the user; any other error passes.
 * `attempt` is a clause, such as "Cannot read shop.rdb".
 */
export async function explainingFailure<Result>(attempt: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work
  } catch (error) {
    if (error instanceof SnapshotError) throw new Refusal('file', error.message)
    const [, cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? []
    throw cause ? new Refusal('file', `${attempt}: ${cause}.`) : error
  }
}
