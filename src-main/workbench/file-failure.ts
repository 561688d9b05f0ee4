import { getSystemErrorMap } from 'node:util'
import { SnapshotError } from '../../engine'
import { t } from '../../language'
import { limitRefusal } from './limit-refusals'
import { Refusal } from './refusal'

/**
 * Turns a failure of the file system, a bad snapshot or a lack of memory into a message for the user; any other error passes.
 * `attempt` is a whole clause in the user's language, such as "Cannot read shop.rdb".
 */
export async function explainingFailure<Result>(attempt: string, work: Promise<Result>): Promise<Result> {
  try {
    return await work
  } catch (error) {
    if (error instanceof SnapshotError) throw new Refusal('file', error.message)
    const refusal = limitRefusal(error, attempt)
    if (refusal) throw refusal
    const [code = '', cause] = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0) ?? []
    throw cause
      ? new Refusal('file', t('{attempt}: {cause}.', { attempt, cause: usualCauses()[code] ?? cause }))
      : error
  }
}

/** The system words its errors in English only. */
function usualCauses(): Partial<Record<string, string>> {
  return {
    ENOENT: t('no such file or directory'),
    EACCES: t('permission denied'),
    EPERM: t('operation not permitted'),
    ENOSPC: t('no space left on device'),
    EROFS: t('read-only file system'),
    EBUSY: t('resource busy or locked'),
    EISDIR: t('illegal operation on a directory'),
    ENOTDIR: t('not a directory'),
  }
}
