import { t } from '../../../language'
import type { searchMethods } from '../../api/search'
import { rowsIn } from '../editors/items'
import type { Handlers } from '../handlers'
import type { Jobs } from '../jobs'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { WindowSession } from '../window-session'
import { emptyTally, ValueSearch } from './value-search'

const longestText = 1024

/** The calls that search inside values. A window's results stay until its next search. */
export function searchHandlers(sources: Sources, jobs: Jobs): Handlers<typeof searchMethods> {
  const searches = new WeakMap<WindowSession, ValueSearch>()
  return {
    'search.run': ({ job, ...query }, window) =>
      jobs.run(job, window, async (control) => {
        searches.delete(window)
        if (query.text.length === 0 || query.text.length > longestText)
          throw new Refusal('invalid', t('The text to find must be from 1 to 1,024 bytes long.'))
        const search = new ValueSearch(sources.get(query.source), query, control)
        searches.set(window, search)
        return search.run()
      }),

    'search.matches': ({ range }, window) => {
      const { matches = [], tally = emptyTally() } = searches.get(window) ?? {}
      return { total: matches.length, start: range.start, rows: rowsIn(matches, range), tally }
    },
  }
}
