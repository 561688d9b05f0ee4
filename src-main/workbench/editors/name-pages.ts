import type { FilteredPage, NamesRequest } from '../../api/editors/collections'
import { readsValues, type NameFilter } from './name-filter'
import type { OpenKey, Size } from './open-key'
import { isLight, Passes } from './passes'
import { mostSortedNames, Survey } from './survey'

/** Pages through the names of a hash or a set. `describe` makes rows of those that are still there. */
export async function pageOfNames<Row>(
  key: OpenKey,
  { range, anchor }: NamesRequest,
  wanted: NameFilter,
  describe: (names: Buffer[], size: Size) => Promise<Row[]>,
): Promise<FilteredPage<Row>> {
  const size = await key.size()
  const filtered = wanted.filter.length > 0
  const small = readsValues(wanted) ? isLight(size) : size.length <= mostSortedNames
  const query = [small, wanted.scope, Buffer.from(wanted.filter).toString('hex')].join()
  const surveys = key.index(
    'names',
    query,
    () => new Passes(key, (length) => new Survey(key, wanted, length), size),
  )
  const askAgainIn = await (small
    ? surveys.redo(size)
    : filtered
      ? surveys.search(size)
      : surveys.stretch(size))
  const { shown } = surveys
  // In the order of a scan, a row keeps its share of the length as others come and go.
  const moved =
    anchor && !small && !filtered ? Math.round(anchor.index * (size.length / anchor.total - 1)) : 0
  const start = Math.max(0, range.start + moved)
  const names = await shown.namesIn({ start, count: range.count }, size)
  const rows = names.length > 0 ? await describe(names, size) : []
  return {
    total: Math.max(0, shown.total(size) - (filtered ? names.length - rows.length : 0)),
    start,
    rows,
    length: size.length,
    searching: filtered && !shown.done,
    askAgainIn,
  }
}
