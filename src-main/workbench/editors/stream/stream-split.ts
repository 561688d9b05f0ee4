import { Slices, type Argument, type JobControl } from '../../../../engine'
import { t } from '../../../../language'
import type { Cut, Split } from '../../../api/editors/stream'
import type { Answer } from '../../../sources/source'
import { speaks } from '../../browsing/abilities'
import type { Jobs } from '../../jobs'
import { toInfo } from '../items'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from '../open-key'
import type { Entry } from './stream'
import { greatestId, idToNumber, numberAt, numberToId } from './stream-ids'

const trimmedInStep = 100_000

export const splitHandlers = (open: OpenKeyOf, jobs: Jobs): EditorHandlers<`stream.${'split' | 'trim'}`> => ({
  'stream.split': ({ job, cut, ...ref }, window) =>
    jobs.run(job, window, (control) => split(open(ref, 'stream', window), cut, control)),

  async 'stream.trim'({ through, life, ...ref }, window) {
    const key = open(ref, 'stream', window)
    const last = idToNumber(through)
    const id = last === greatestId ? null : numberToId(last + 1n)
    const hasMinId = speaks(key.source, '6.2')
    // New entries have greater IDs, so no more can go than were counted.
    const trim = async (options: () => Promise<Argument[]> | Argument[]): Promise<number> => {
      const [deleted] = await key.edit(async () => {
        if (key.life !== life)
          throw conflict(t('The stream has been replaced since its entries were counted.'))
        return [key.command('XTRIM', ...(await options()))]
      })
      return Number(deleted)
    }
    let deleted = 0
    // A server gives up most of them in steps, between which it serves its other clients.
    for (let some = key.source.server && hasMinId && id ? 1 : 0; some > 0; deleted += some)
      some = await trim(() => ['MINID', '~', id!, 'LIMIT', trimmedInStep])
    const rest = await trim(async () =>
      id && hasMinId ? ['MINID', id] : ['MAXLEN', id ? (await split(key, { id }, {})).after : 0],
    )
    return deleted + rest
  },
})

/** No command counts a range, so the entries are read: only those on the shorter side of the cut. */
async function split(key: OpenKey, cut: Cut, control: JobControl): Promise<Split> {
  const { life } = key
  const { batch } = await key.size()
  const info = toInfo(await key.read<Answer[]>('XINFO STREAM'))
  const length = Number(info.length)
  const lastId = idToNumber(String(info['last-generated-id']))
  let read = 0
  const slices = new Slices(control, () => ({ fraction: Math.min(1, read / length), keys: read }))

  async function* ids(from: bigint, to: bigint, step: 1n | -1n): AsyncGenerator<bigint, undefined> {
    while ((to - from) * step >= 0n) {
      const name = step > 0n ? 'XRANGE' : 'XREVRANGE'
      const entries = await key.read<Entry[]>(name, numberToId(from), numberToId(to), 'COUNT', batch)
      const found = entries.map(([id]) => idToNumber(id.toString()))
      yield* found
      if (found.length < batch) return
      read += batch
      from = found.at(-1)! + step
      if (slices.isOver) await slices.next()
    }
  }

  async function byCount(keep: number): Promise<[through: bigint, before: number]> {
    const before = Math.max(0, length - keep)
    if (before === 0 || keep === 0) return [before === 0 ? 0n : lastId, before]
    const walk = before <= keep ? ids(0n, lastId, 1n) : ids(lastId, 0n, -1n)
    let left = before <= keep ? before : keep + 1
    for await (const id of walk) if (--left === 0) return [id, before]
    throw conflict(t('Entries were deleted while they were being counted.'))
  }

  async function byId(firstAfter: bigint): Promise<[through: bigint, before: number]> {
    const through = firstAfter > lastId ? lastId : firstAfter > 0n ? firstAfter - 1n : 0n
    const [older, newer] = [ids(0n, through, 1n), ids(lastId, through + 1n, -1n)]
    for (let count = 0; ; count++) {
      if ((await older.next()).done) return [through, count]
      if ((await newer.next()).done) return [through, length - count]
    }
  }

  const [through, before] = await ('keep' in cut ? byCount(cut.keep) : byId(await numberAt(key, cut)))
  const after = length - before
  const entriesRead = String(BigInt(String(info['entries-added'] ?? length)) - BigInt(after))
  return { through: numberToId(through), before, after, entriesRead, life }
}
