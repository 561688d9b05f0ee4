import { t } from '../../../language'
import type { RankedPage, Ranking } from '../../api/editors/collections'
import { Refusal } from '../refusal'
import { parseScore } from '../typed-input'
import { pairsOf, readByIndex, toItem, withoutRepeats } from './items'
import { conflict, type EditorHandlers, type OpenKey, type OpenKeyOf } from './open-key'
import { nameGone, removeNames, wholeName } from './scan'
import type { Slot } from './slot'

export const zsetHandlers = (open: OpenKeyOf): EditorHandlers<`zset.${string}`> => ({
  async 'zset.page'({ range, ranking, anchor, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const { length, batch } = await key.size()
    const [{ skipped, total }, extent, now] = await Promise.all([
      spanOf(key, ranking),
      extentOf(key, ranking),
      anchor && !anchor.member.digest ? standing(key, ranking, anchor.member.head) : null,
    ])
    const moved = now && now.score === anchor?.score ? now.rank - 1 - skipped - anchor.index : 0
    const start = Math.max(0, range.start + moved)
    const members = await readByIndex(
      { start, count: range.count },
      { length: total, batch },
      async (from, to) => {
        const flat = await key.read<Buffer[]>(
          rangeCommand(ranking),
          skipped + from,
          skipped + to,
          'WITHSCORES',
        )
        return pairsOf(flat).map(([member, score]) => ({ member: toItem(member), score: score.toString() }))
      },
    )
    const rows = withoutRepeats(members, (row) => row.member).map((row, at) => {
      return { ...row, rank: skipped + start + at + 1 }
    })
    return { total, start, rows, length, extent }
  },

  async 'zset.find'({ ranking, member, ...ref }, window) {
    const key = open(ref, 'zset', window)
    await key.size()
    const found = await standing(key, ranking, member)
    if (!found) return null
    const { skipped, total } = await spanOf(key, ranking)
    const index = found.rank - 1 - skipped
    return { ...found, index: index >= 0 && index < total ? index : null }
  },

  async 'zset.add'({ member, score, overwrite, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const add = key.command('ZADD', parseScore(score), member)
    await key.edit(async () => {
      if (!overwrite) await expectFree(key, member)
      return [add]
    })
    return null
  },

  async 'zset.setScore'({ member, seen, score, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const name = await wholeName(key, member)
    const set = key.command('ZADD', parseScore(score), name)
    await key.edit(async () => {
      if ((await scoreOf(key, name)) !== seen) throw conflict(t('This score has changed since you saw it.'))
      return [set]
    })
    return null
  },

  async 'zset.increment'({ member, by, ...ref }, window) {
    const key = open(ref, 'zset', window)
    const name = await wholeName(key, member)
    const [sum] = await key.edit(() => [key.command('ZADD', 'XX', 'INCR', parseScore(by), name)])
    if (!sum) throw nameGone(key)
    return sum.toString()
  },

  'zset.delete': ({ members, ...ref }, window) => removeNames(open(ref, 'zset', window), 'ZREM', members),
})

export function rankedMemberSlot(key: OpenKey, member: Buffer): Slot {
  return {
    async read() {
      await scoreOf(key, member)
      return member
    },
    async write(renamed, overwrite) {
      if (!overwrite) await expectFree(key, renamed)
      // Adding comes first: an emptied sorted set would lose its expiry.
      return [key.command('ZADD', await scoreOf(key, member), renamed), key.command('ZREM', member)]
    },
    renames: true,
  }
}

/** ZRANGE takes REV only since Redis 6.2. */
export function rangeCommand({ descending }: Ranking): string {
  return descending ? 'ZREVRANGE' : 'ZRANGE'
}

/** How many members rank ahead of the score range, and how many are in it. */
export async function spanOf(key: OpenKey, ranking: Ranking): Promise<{ skipped: number; total: number }> {
  const [min, max] = boundsOf(ranking)
  const [length, total, fromRangeOn] = await key.readAll<[number, number, number]>([
    key.command('ZCARD'),
    key.command('ZCOUNT', min, max),
    ranking.descending ? key.command('ZCOUNT', '-inf', max) : key.command('ZCOUNT', min, '+inf'),
  ])
  return { skipped: length - fromRangeOn, total }
}

async function extentOf(key: OpenKey, ranking: Ranking): Promise<RankedPage['extent']> {
  const [min, max] = boundsOf(ranking).map((bound) => bound.replace(/^(?=[+-]?inf)/, '(')) as [string, string]
  const first = ['LIMIT', 0, 1, 'WITHSCORES']
  const [[, low], [, high]] = await key.readAll<[Buffer[], Buffer[]]>([
    key.command('ZRANGEBYSCORE', min, max, ...first),
    key.command('ZREVRANGEBYSCORE', max, min, ...first),
  ])
  return low && high ? { low: Number(low), high: Number(high) } : null
}

async function standing(
  key: OpenKey,
  { descending }: Ranking,
  member: Uint8Array,
): Promise<{ rank: number; score: string } | null> {
  const [ahead, score] = await key.readAll<[number, Buffer | null]>([
    key.command(descending ? 'ZREVRANK' : 'ZRANK', member),
    key.command('ZSCORE', member),
  ])
  return score && { rank: ahead + 1, score: score.toString() }
}

async function scoreOf(key: OpenKey, member: Buffer): Promise<string> {
  const score = await key.read<Buffer | null>('ZSCORE', member)
  if (!score) throw nameGone(key)
  return score.toString()
}

async function expectFree(key: OpenKey, member: Uint8Array): Promise<void> {
  const score = await key.read<Buffer | null>('ZSCORE', member)
  if (!score) return
  throw new Refusal(
    'exists',
    t('That member is already here, and its score of {score} would be lost.', { score: score.toString() }),
  )
}

function boundsOf({ min, max }: Ranking): [string, string] {
  const bound = (text: string): string =>
    text.startsWith('(') ? `(${parseScore(text.slice(1))}` : parseScore(text)
  return [bound(min.trim() || '-inf'), bound(max.trim() || '+inf')]
}
