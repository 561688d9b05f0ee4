import {
  elementsInSteps,
  isReversible,
  type Element,
  type Found,
  type Kept,
  type KeyEdit,
} from '../../../engine'
import type { Excerpt } from '../../api/common'
import type { ElementRow, HistoryRow, KeyRow, KeySide } from '../../api/history'
import { excerptBytes } from '../editors/items'

/** Enough to name a change's first element, however many it has. */
const stepsPerRow = 32
/** A longer name cannot be opened from its row. */
const longestKey = 4096

function toExcerpt({ head, length }: Kept, longest = excerptBytes): Excerpt {
  return { head: new Uint8Array(head.view().subarray(0, longest)), length }
}

export function toElementRow(
  { part, name, before, after, steps }: Element,
  index: number,
  longest?: number,
): ElementRow {
  return {
    index,
    part,
    name: toExcerpt(name),
    before: before ? toExcerpt(before, longest) : null,
    after: after ? toExcerpt(after, longest) : null,
    restoresAlone: steps !== undefined,
  }
}

export function toRow(found: Found): HistoryRow {
  const change = found.glance(stepsPerRow)
  const { time, shifted, origin, command, db } = change
  const base = { id: found.id, time, shifted, origin, command, db }
  if (change.scope === 'gap') return { ...base, scope: 'gap', since: change.since, missed: change.missed }
  if (change.scope === 'key') return { ...base, ...describeEdit(change) }
  const { kind, keys, otherDb, checkpoint } = change
  const other = kind === 'swap' ? otherDb : null
  return {
    ...base,
    scope: 'database',
    kind,
    keys,
    otherDb: other,
    checkpoint,
    isRestorable: isReversible(change),
  }
}

function describeEdit(
  change: KeyEdit,
): Omit<KeyRow, 'id' | 'time' | 'shifted' | 'origin' | 'command' | 'db'> {
  const { steps, omitted, unread } = change
  const whole = steps.find(({ kind }) => kind === 'whole')
  const move = steps.find(({ kind }) => kind === 'moved')
  const elements = elementsInSteps(change)
  const isRestorable = isReversible({ ...change, unread: 0 })
  const sideOf = (state: KeyEdit['before'], content: Kept | undefined, length = NaN): KeySide | null => {
    if (!state) return null
    const size = state.type === 'string' ? content?.length : length
    return {
      type: state.type === 'opaque' ? 'module' : state.type,
      expiry: state.expiry === undefined ? null : Number(state.expiry),
      length: size === undefined || Number.isNaN(size) ? null : size,
    }
  }
  const lacksAfter = whole && !move && change.after && !whole.after
  return {
    scope: 'key',
    key: toExcerpt(change.key, longestKey),
    before: sideOf(change.before, whole?.before, whole?.was),
    after: sideOf(change.after, whole?.after, whole?.is),
    from: move?.name ? { db: move.at, key: toExcerpt(move.name, longestKey) } : null,
    first: elements[0] ? toElementRow(elements[0], 0) : null,
    count: elements.length + unread + omitted,
    isRestorable,
    isCut:
      !isRestorable || lacksAfter || steps.some(({ after }) => after && after.head.length < after.length),
  }
}
