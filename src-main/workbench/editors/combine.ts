import { t } from '../../../language'
import type { Combination, CombinedRow, StoreOutcome } from '../../api/editors/combine'
import type { Source } from '../../sources/source'
import type { Jobs } from '../jobs'
import { describeKey } from '../keys/describe-key'
import { keepingExpiry } from '../keys/kept-expiry'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { storeCommand, walkResult, type Scored } from './combination'
import { toItem } from './items'
import { sortNames } from './name-order'
import { transactOn, type EditorHandlers } from './open-key'
import { suggestKeys } from './suggest-keys'

const previewedRows = 100
const mostCombinedOnServer = 200_000

export const combineHandlers = (sources: Sources, jobs: Jobs): EditorHandlers<`combine.${string}`> => ({
  'combine.suggest': (request) => suggestKeys(sources.get(request.source), request),

  'combine.preview': (request, window) =>
    jobs.run(request.job, window, async (control) => {
      const ranked = request.type === 'zset'
      let count = 0
      let kept: Scored[] = []
      const walk = await walkResult(sources.get(request.source), request, control, (batch) => {
        count += batch.length
        kept = (ranked ? kept.concat(batch).sort(highestFirst) : kept.concat(batch)).slice(0, previewedRows)
        return true
      })
      return { ...walk, count, rows: ranked ? kept.map(rankedRow) : plainRows(kept) }
    }),

  async 'combine.store'({ target, agreed, ...request }) {
    const source = sources.get(request.source)
    let question: StoreOutcome | undefined
    const [stored] = await transactOn(
      source,
      request.db,
      [target, request.key, ...request.others],
      async () => {
        if (source.server) await expectBrief(source, request)
        const existing = await describeKey(source, { ...request, key: target })
        const would = (await isEmpty(source, request)) ? 'delete' : 'replace'
        if (!existing && would === 'delete') {
          throw new Refusal('invalid', t('The result is empty, so there is nothing to store.'))
        }
        question =
          existing && would !== agreed ? { would, type: existing.type, length: existing.length } : undefined
        if (question) return []
        return [storeCommand(request, target), ...(await keepingExpiry(source, request.db, target))]
      },
    )
    return question ?? { stored: Number(stored) }
  },
})

/** Storing is one command, which goes through the smallest key for an intersection, and otherwise through all. */
async function expectBrief(source: Source, { db, key, others, operation }: Combination): Promise<void> {
  const described = await Promise.all([key, ...others].map((name) => describeKey(source, { db, key: name })))
  const lengths = described.map((one) => one?.length ?? 0)
  const members =
    operation === 'intersect' ? Math.min(...lengths) : lengths.reduce((sum, length) => sum + length)
  if (members <= mostCombinedOnServer) return
  throw new Refusal(
    'refused',
    t('Combining over 200,000 members would hold up the server, so nothing was stored.'),
  )
}

async function isEmpty(source: Source, request: Combination): Promise<boolean> {
  let empty = true
  await walkResult(source, request, {}, (batch) => (empty = batch.length === 0))
  return empty
}

function highestFirst(a: Scored, b: Scored): number {
  return a.score === b.score ? b.member.compare(a.member) : b.score - a.score
}

function rankedRow({ member, score }: Scored): CombinedRow {
  return { member: toItem(member), score: String(score).replace('Infinity', 'inf') }
}

function plainRows(members: Scored[]): CombinedRow[] {
  return sortNames(members.map(({ member }) => member)).map((name) => ({ member: toItem(name), score: null }))
}
