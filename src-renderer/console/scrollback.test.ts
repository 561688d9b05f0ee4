import { expect, test } from 'vitest'
import { Scrollback } from './scrollback'

test('the scrollback is bounded in entries and in text, and counts what it drops', () => {
  const scrollback = new Scrollback()
  for (let n = 0; n < 1200; n++) scrollback.add('reply', String(n))
  expect([scrollback.state.entries[0].text, scrollback.state.dropped]).toEqual(['200', 200])
  for (const letter of 'abc') scrollback.add('reply', letter.repeat(150_000))
  expect(scrollback.state.entries.map(({ text }) => text[0])).toEqual(['b', 'c'])
  expect(scrollback.state.dropped).toBe(1201)
})
