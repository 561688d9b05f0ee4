import { expect, test } from 'vitest'
import { excerptToText, textToBytes } from '../../ui/bytes'
import { fieldIn, withFieldsOf } from './entry-columns'

const excerpt = (text: string) => ({ head: textToBytes(text), length: text.length })

function entry(...pairs: [string, string][]) {
  const fields = pairs.map(([name, value], nth) => ({ nth, name: excerpt(name), value: excerpt(value) }))
  return { id: '1-1', fields, fieldCount: fields.length }
}

test('columns keep their place and width as other entries come into view', () => {
  const before = withFieldsOf([], [entry(['b', 'a rather long value'], ['a', '1'])])
  const after = withFieldsOf(before, [entry(['c', '1'], ['b', '2'])])
  expect(after.map(({ name }) => name)).toEqual(['b', 'a', 'c'])
  expect(after.slice(0, 2)).toEqual(before)
})

test('a name that an entry has twice shows both values', () => {
  const row = entry(['tag', 'x'], ['tag', 'y'])
  expect(withFieldsOf([], [row]).map((column) => excerptToText(fieldIn(row, column)!.value))).toEqual([
    'x',
    'y',
  ])
})
