import { stat } from 'node:fs/promises'

/** A file that was private stays so. A new one is like any other of the user's, so that a server can read it. */
export function permissionsFor(path: string): Promise<number> {
  return stat(path).then(
    ({ mode }) => mode & 0o777,
    () => 0o666,
  )
}
