import { tn } from '../../language'
import type { CsvEffect, CsvType } from '../../src-main/api/csv'
import { formatCount } from '../ui/format'

/** The sentences that name what a type holds. A list takes every row, so it needs fewer. */
interface ImportWords {
  toImport(count: number): string
  addTo(count: number): string
  replace(count: number): string
  imported(count: number, values: { name: string }): string
  repeated?(count: number): string
  overlapping?(count: number, values: { held: string }): string
}

const memberWords: ImportWords = {
  toImport: (count) => tn(count, '{count} member to import.', '{count} members to import.'),
  addTo: (count) => tn(count, "Add to the key's {count} member", "Add to the key's {count} members"),
  replace: (count) => tn(count, 'Replace {count} member', 'Replace {count} members'),
  imported: (count, values) =>
    tn(count, 'Imported {count} member from {name}.', 'Imported {count} members from {name}.', values),
  repeated: (count) =>
    tn(
      count,
      'Left out: {count} row whose member comes again further down.',
      'Left out: {count} rows whose member comes again further down.',
    ),
}

export const importWords: Record<CsvType, ImportWords> = {
  hash: {
    toImport: (count) => tn(count, '{count} field to import.', '{count} fields to import.'),
    addTo: (count) => tn(count, "Add to the key's {count} field", "Add to the key's {count} fields"),
    replace: (count) => tn(count, 'Replace {count} field', 'Replace {count} fields'),
    imported: (count, values) =>
      tn(count, 'Imported {count} field from {name}.', 'Imported {count} fields from {name}.', values),
    repeated: (count) =>
      tn(
        count,
        'Left out: {count} row whose field comes again further down.',
        'Left out: {count} rows whose field comes again further down.',
      ),
    overlapping: (count, values) =>
      tn(
        count,
        '{count} field to import, of which {held} will be overwritten.',
        '{count} fields to import, of which {held} will be overwritten.',
        values,
      ),
  },
  list: {
    toImport: (count) => tn(count, '{count} element to import.', '{count} elements to import.'),
    addTo: (count) => tn(count, "Add to the key's {count} element", "Add to the key's {count} elements"),
    replace: (count) => tn(count, 'Replace {count} element', 'Replace {count} elements'),
    imported: (count, values) =>
      tn(count, 'Imported {count} element from {name}.', 'Imported {count} elements from {name}.', values),
  },
  set: {
    ...memberWords,
    overlapping: (count, values) =>
      tn(
        count,
        '{count} member to import, of which {held} the set has already.',
        '{count} members to import, of which {held} the set has already.',
        values,
      ),
  },
  zset: {
    ...memberWords,
    overlapping: (count, values) =>
      tn(
        count,
        '{count} member to import, of which {held} will get a new score.',
        '{count} members to import, of which {held} will get a new score.',
        values,
      ),
  },
}

export function describeEffect(type: CsvType, effect: CsvEffect, replaces: boolean): string {
  const { items, repeated, expired, overlapping } = effect
  const words = importWords[type]
  const overlap =
    overlapping > 0 && !replaces && words.overlapping?.(items, { held: formatCount(overlapping) })
  return [
    overlap || words.toImport(items),
    repeated > 0 && words.repeated?.(repeated),
    expired > 0 && tn(expired, 'Left out: {count} expired field.', 'Left out: {count} expired fields.'),
  ]
    .filter(Boolean)
    .join(' ')
}
