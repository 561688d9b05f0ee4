import { expect, test } from 'vitest'
import { parseMoment } from './moment'

test.each([
  ['18446744073709551615-7', { id: '18446744073709551615-7' }],
  [' 1767225600000 ', { id: '1767225600000-0' }],
  ['2026-01-01 01:00+01:00', { id: '1767225600000-0' }],
  ['1960-01-01', { id: '0-0' }],
  ['1h 30m ago', { ago: 5_400_000 }],
  ['', null],
  ['-1', null],
  ['03/09/2026', null],
  ['MAXLEN', null],
])('"%s" is read as %j', (typed, moment) => {
  expect(parseMoment(typed)).toEqual(moment)
})
