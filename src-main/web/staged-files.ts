import { createReadStream, createWriteStream } from 'node:fs'
import { mkdtemp, rm, stat } from 'node:fs/promises'
import type { ServerResponse } from 'node:http'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import type { Readable } from 'node:stream'
import { pipeline } from 'node:stream/promises'

/** Stands in for the user's disk, which a page cannot name: each file waits in a private temporary folder. */
export class StagedFiles {
  private readonly paths = new Map<string, string>()
  private readonly folders = new Set<string>()

  constructor(private readonly grant: (path: string) => Promise<string>) {}

  /** Returns the token by which the workbench reads the file, or writes over it. */
  async create(name: string, content: Readable): Promise<string> {
    const folder = await mkdtemp(join(tmpdir(), 'keyglass-'))
    this.folders.add(folder)
    try {
      const path = join(folder, safeFileName(name))
      await pipeline(content, createWriteStream(path))
      const token = await this.grant(path)
      this.paths.set(token, path)
      return token
    } catch (error) {
      await this.remove(folder)
      throw error
    }
  }

  /** Sends the file once. Returns false if there is none by that token. */
  async download(token: string, response: ServerResponse): Promise<boolean> {
    const path = this.paths.get(token)
    if (path === undefined) return false
    this.paths.delete(token)
    try {
      response.writeHead(200, {
        'Content-Type': 'application/octet-stream',
        'Content-Disposition': 'attachment',
        'Content-Length': (await stat(path)).size,
        'Cache-Control': 'no-store',
      })
      await pipeline(createReadStream(path), response)
      return true
    } finally {
      await this.remove(dirname(path))
    }
  }

  async discard(token: string): Promise<void> {
    const path = this.paths.get(token)
    this.paths.delete(token)
    if (path !== undefined) await this.remove(dirname(path))
  }

  async clear(): Promise<void> {
    this.paths.clear()
    await Promise.all([...this.folders].map((folder) => this.remove(folder)))
  }

  private async remove(folder: string): Promise<void> {
    await rm(folder, { recursive: true, force: true })
    this.folders.delete(folder)
  }
}

/** Messages about a file name it, so it keeps as much of its name as any file system takes. */
function safeFileName(name: string): string {
  const kept = name.replace(/[^\p{L}\p{N} ()._-]/gu, '_').slice(-60)
  return /^[. ]*$/.test(kept) ? 'file' : kept
}
