import { t } from '../../../language'
import type { Combination, CombinedRow, StoreOutcome } from '../../api/editors/combine'
import type { Source } from '../../sources/source'
import type { Jobs } from '../jobs'
import { describeKey } from '../keys/describe-key'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { storeCommand, walkResult, type Scored } from './combination'
import { toItem } from './items'
import { sortNames } from './name-order'
import { transactOn, type EditorHandlers } from './open-key'
import { suggestKeys } from './suggest-keys'

const previewedRows = 100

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
        const existing = await describeKey(source, { ...request, key: target })
        const would = (await isEmpty(source, request)) ? 'delete' : 'replace'
        if (!existing && would === 'delete') {
          throw new Refusal('invalid', t('The result is empty, so there is nothing to store.'))
        }
        question =
          existing && would !== agreed ? { would, type: existing.type, length: existing.length } : undefined
        if (question) return []
        const store = storeCommand(request, target)
        return existing?.expiry ? [store, ['PEXPIREAT', target, existing.expiry.at]] : [store]
      },
    )
    return question ?? { stored: Number(stored) }
  },
})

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
