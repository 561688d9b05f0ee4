import { t, tn } from '../../../language'
import type {
  BlockOverview,
  BytePart,
  ChainOverview,
  PieceRole,
  SkiplistOverview,
  TableOverview,
} from '../../../src-main/api/inside'
import { formatCount } from '../../ui/format'

export const roleNames: Record<PieceRole, string> = {
  totalBytes: t('total bytes'),
  entryCount: t('entry count'),
  width: t('width'),
  end: t('end mark'),
  element: t('element'),
  member: t('member'),
  score: t('score'),
  field: t('field'),
  value: t('value'),
  expiry: t('expiry'),
  liveCount: t('live entries'),
  deletedCount: t('deleted entries'),
  fieldCount: t('field count'),
  masterEnd: t('end of fields'),
  flags: t('flags'),
  msOffset: t('ms offset'),
  sequenceOffset: t('sequence offset'),
  backCount: t('back-count'),
}

export const partNames: Record<BytePart, string> = {
  frame: t('header'),
  encoding: t('encoding'),
  data: t('data'),
  backLength: t('back-length'),
}

export function describeBlock({ entries, bytes, width }: BlockOverview): string {
  const size = formatCount(bytes)
  return width === null
    ? tn(entries, '{count} entry in {size} B', '{count} entries in {size} B', { size })
    : tn(entries, '{count} integer, {width} B wide', '{count} integers, {width} B wide', { width })
}

export function describeChain({ nodes }: ChainOverview): string {
  return tn(nodes, '{count} node', '{count} nodes')
}

export function describeLoad({ entries, arrays }: TableOverview): string {
  const slots = arrays.at(-1)!
  return t('{used} of {slots} slots ({percent}%)', {
    used: formatCount(entries),
    slots: formatCount(slots),
    percent: Math.round((100 * entries) / slots),
  })
}

/** Null unless a resize is under way. */
export function describeResize({ arrays: [from, to], movedSlots }: TableOverview): string | null {
  if (from === undefined || to === undefined) return null
  const values = { from: formatCount(from), to: formatCount(to), moved: formatCount(movedSlots) }
  return to > from
    ? t('Growing from {from} to {to} slots: {moved} moved so far, and more with each write.', values)
    : t('Shrinking from {from} to {to} slots: {moved} moved so far, and more with each write.', values)
}

export function describeSkiplist({ members, levels }: SkiplistOverview): string {
  return tn(members, '{count} tower, {levels} high at most', '{count} towers, {levels} high at most', {
    levels,
  })
}
