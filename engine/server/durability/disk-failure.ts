import { getSystemErrorMap } from 'node:util'

/** Such as "no space left on device". */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException
  return getSystemErrorMap().get(errno)?.[1] ?? message
}
