import type { FilteredPage, FilteredRequest } from '../../api/editors/collections'
import { globContaining } from '../typed-input'
import type { OpenKey, Size } from './open-key'
import { mostSortedNames, Survey } from './survey'

/** A search goes this far for each request, and the window asks on until it ends or the filter changes. */
const stepsPerRequest = 200

/** Pages through the names of a hash or a set. `describe` makes rows of those that are still there. */
export async function pageOfNames<Row>(
  key: OpenKey,
  { range, filter }: FilteredRequest,
  describe: (names: Buffer[], size: Size) => Promise<Row[]>,
): Promise<FilteredPage<Row>> {
  const size = await key.size()
  const pattern = filter.length > 0 ? globContaining(filter) : null
  const small = size.length <= mostSortedNames
  const surveys = key.index('names', `${String(small)} ${pattern?.toString('hex') ?? ''}`, () => {
    return new Surveys(key, pattern, size)
  })
  const askAgainIn = await (small
    ? surveys.redo(size)
    : pattern
      ? surveys.search(size)
      : surveys.stretch(size))
  const { shown } = surveys
  const names = await shown.namesIn(range, size)
  const rows = names.length > 0 ? await describe(names, size) : []
  return {
    total: Math.max(0, shown.total(size) - (pattern ? names.length - rows.length : 0)),
    start: range.start,
    rows,
    length: size.length,
    searching: pattern !== null && !shown.done,
    askAgainIn,
  }
}

/** Three ways to keep a survey current. Each answers with `askAgainIn`. */
class Surveys {
  shown: Survey
  private next: Survey | null = null

  constructor(
    private readonly key: OpenKey,
    private readonly pattern: Buffer | null,
    size: Size,
  ) {
    this.shown = this.begin(size)
  }

  /** A small collection is read whole after every change. */
  async redo(size: Size): Promise<null> {
    const survey = this.isStale() ? this.begin(size) : this.shown
    await survey.advance(size, Infinity)
    this.shown = survey
    return null
  }

  /** The checkpoints of a large one serve until it has doubled or halved. */
  stretch(size: Size): null {
    if (Math.abs(Math.log2(size.length / this.shown.lengthAtStart)) >= 1) this.shown = this.begin(size)
    return null
  }

  /** The matches in a large one stay on show while, after a rest, it is searched again. */
  async search(size: Size): Promise<number | null> {
    if (this.shown.done && this.isStale() && this.shown.effort.rest === 0) this.next ??= this.begin(size)
    const survey = this.next ?? this.shown
    await survey.advance(size, stepsPerRequest)
    if (!survey.done) return 0
    this.shown = survey
    this.next = null
    return this.key.source.changes && this.isStale() ? survey.effort.rest : null
  }

  private isStale(): boolean {
    return this.shown.version !== this.key.version
  }

  private begin({ length }: Size): Survey {
    return new Survey(this.key, this.pattern, length)
  }
}
