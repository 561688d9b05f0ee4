import { createHash, randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises'
import { connect, createServer, type Server } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'

// The lock is a socket that its holder listens on. The system closes that with the process, however it ends, so
// no timer or process number has to say whether a holder is still there.

export const LOCK_FILE = /^keyglass-[0-9a-f]{8}\.lock$/
/** A socket's path has about 100 bytes at most, and the lock's own name takes some of them. */
const longestDirectory = 75

export type Unlock = () => Promise<void>

/** Undefined if another process has the folder. */
export function lockFolder(directory: string): Promise<Unlock | undefined> {
  return process.platform === 'win32' ? lockByPipe(directory) : lockBySocket(directory)
}

async function lockByPipe(directory: string): Promise<Unlock | undefined> {
  const name = createHash('sha256')
    .update((await realpath(directory)).toLowerCase())
    .digest('hex')
  try {
    const server = await listen(`\\\\.\\pipe\\keyglass-${name}`)
    return () => close(server)
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return undefined
    throw error
  }
}

/** Each process listens before it looks for others, so of two that start together at least one sees the other. */
function lockBySocket(directory: string): Promise<Unlock | undefined> {
  return withShortPath(directory, async (shortPath) => {
    const own = `keyglass-${randomBytes(4).toString('hex')}.lock`
    const server = await listen(join(shortPath, own))
    const unlock = (): Promise<void> => close(server).then(() => rm(join(directory, own), { force: true }))
    try {
      const others = (await readdir(directory)).filter((name) => LOCK_FILE.test(name) && name !== own)
      const answers = await Promise.all(others.map((name) => isHeld(join(shortPath, name))))
      if (!answers.includes(true)) {
        for (const name of others) await rm(join(directory, name), { force: true })
        return unlock
      }
    } catch (error) {
      await unlock()
      throw error
    }
    await unlock()
    return undefined
  })
}

async function withShortPath<Result>(
  directory: string,
  use: (path: string) => Promise<Result>,
): Promise<Result> {
  if (Buffer.byteLength(directory) <= longestDirectory) return use(directory)
  const holder = await mkdtemp(join(tmpdir(), 'kg-'))
  try {
    await symlink(await realpath(directory), join(holder, 'd'))
    return await use(join(holder, 'd'))
  } finally {
    await rm(holder, { recursive: true })
  }
}

async function listen(path: string): Promise<Server> {
  const server = createServer((socket) => socket.destroy())
  await once(server.listen(path), 'listening')
  return server.unref()
}

async function close(server: Server): Promise<void> {
  await once(server.close(), 'close')
}

async function isHeld(path: string): Promise<boolean> {
  const socket = connect(path)
  try {
    await once(socket, 'connect')
    return true
  } catch (error) {
    return !/^(ECONNREFUSED|ENOENT|ENOTSOCK)$/.test((error as NodeJS.ErrnoException).code ?? '')
  } finally {
    socket.destroy()
  }
}
