import { expect, test } from 'vitest'
import { HistoryWalk, withEntry } from './history'

test('the history keeps the latest entries, each once, within a count and a size', () => {
  expect(['a', 'b', '', 'a'].reduce(withEntry, [])).toEqual(['b', 'a'])
  const many = Array.from({ length: 300 }, (_, n) => String(n))
  expect(many.reduce(withEntry, [])).toEqual(many.slice(100))
  const long = [...'abcdefg'].map((letter) => letter.repeat(20_000))
  expect([...long, 'x'.repeat(20_001)].reduce(withEntry, [])).toEqual(long.slice(2))
})

test('a walk stops at both ends, and gives back what was being typed', () => {
  const walk = new HistoryWalk()
  const steps = ['newer', 'older', 'older', 'older', 'newer', 'newer']
  expect(steps.map((direction, n) => walk.step(['a', 'b'], direction, `text ${n}`))).toEqual([
    undefined,
    'b',
    'a',
    undefined,
    'b',
    'text 1',
  ])
})
