import { createHash } from 'node:crypto'
import type { KeyRef } from '../../api/common'
import type { KeyDescription } from '../../api/keys'
import type { Source } from '../../sources/source'
import { describeKey } from '../keys/describe-key'
import { readAllowed, sampledElements, sizeCommand } from './abilities'
import type { ServerNews } from './news'

/** Up to this size a key is compared whole. */
const largestCompared = 64 << 10
/** What is shown of a larger one is read again at every so many polls. */
const pollsPerRefresh = 3
/** Where an expiry is worked out from a time to live, it wavers by this much. */
const expiryJitter = 500

/** Looks whether a server's open key has changed. */
export class KeyPoll {
  private last: { print: string; expiresAt: number } | undefined
  private polls = 0

  constructor(
    private readonly source: Source,
    private readonly ref: KeyRef,
    private readonly news: ServerNews,
    private readonly refresh: () => void,
  ) {}

  async poll(): Promise<void> {
    const { source, ref, news, last } = this
    const described = await describeKey(source, ref)
    const { type, length, memoryBytes, expiry } = described ?? {}
    // No notification tells of a flush, or of a stream's deliveries and acknowledgements.
    const looksInside = type !== undefined && (!news.isNotified || type === 'stream')
    const digest = looksInside && described && (await this.digestIfSmall(described))
    const print = [type, ...(looksInside ? [length, digest || memoryBytes] : [])].join()
    const expiresAt = looksInside ? (expiry?.at ?? 0) : 0
    this.last = { print, expiresAt }
    if (last && (print !== last.print || Math.abs(expiresAt - last.expiresAt) > expiryJitter))
      news.tell({ db: ref.db, key: Buffer.from(ref.key), event: null })
    else if (!last || (looksInside && !digest && ++this.polls % pollsPerRefresh === 0)) this.refresh()
  }

  private async digestIfSmall({ type, length, memoryBytes }: KeyDescription): Promise<string | null> {
    const { source } = this
    const { db, key } = this.ref
    const isSmall = (bytes: unknown): boolean => typeof bytes === 'number' && bytes <= largestCompared
    const fits =
      type === 'string'
        ? isSmall(length)
        : isSmall(memoryBytes) &&
          (length ?? 0) <= sampledElements &&
          isSmall(await source.run(db, sizeCommand(source, key)))
    const [dump] = fits ? await readAllowed(source, db, [['DUMP', key]]) : []
    return Buffer.isBuffer(dump) ? createHash('sha256').update(dump).digest('base64') : null
  }
}
