import { randomBytes } from 'node:crypto'
import { open, rename, rm, type FileHandle } from 'node:fs/promises'
import { dirname, join } from 'node:path'

/** Matches the name of a file that was being written when its process was killed. */
export const UNFINISHED_FILE = /^\.keyglass-[0-9a-f]{12}\.tmp$/

/** Whatever fails, and whenever, `path` holds either what it held before or all that `write` wrote. */
export async function writeAtomically<Result>(
  path: string,
  permissions: number,
  write: (file: FileHandle) => Promise<Result>,
): Promise<Result> {
  const folder = dirname(path)
  const unfinished = join(folder, `.keyglass-${randomBytes(6).toString('hex')}.tmp`)
  const file = await open(unfinished, 'wx', permissions)
  try {
    const result = await write(file)
    await file.sync()
    await file.close()
    await rename(unfinished, path)
    await syncFolder(folder)
    return result
  } catch (error) {
    await file.close().finally(() => rm(unfinished, { force: true }))
    throw error
  }
}

/** A rename is on the disk only once its folder is. Windows cannot sync one, and has no need to. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return
  const folder = await open(path)
  await folder.sync().finally(() => folder.close())
}
