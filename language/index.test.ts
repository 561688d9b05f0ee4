import { afterEach, expect, test } from 'vitest'
import { languageAmong, setLanguage, t, tn } from '.'

afterEach(() => setLanguage('en'))

test('a value stays text, whatever it looks like', () => {
  expect(t('{a} and {b}', { a: '{b} $& $1', b: 6379 })).toBe('{b} $& $1 and 6379')
})

test('a count picks its form in English, and has one form in Chinese', async () => {
  const keys = (count) => tn(count, '{count} key', '{count} keys')
  expect([0, 1, 1204].map(keys)).toEqual(['0 keys', '1 key', '1,204 keys'])
  await setLanguage('zh-CN')
  expect([1, 1204].map(keys)).toEqual(['1 个键', '1,204 个键'])
})

test.each([
  [['zh-CN', 'en'], 'zh-CN'],
  [['zh'], 'zh-CN'],
  [['fr', 'zh-SG', 'en'], 'zh-CN'],
  [['en-GB', 'zh-CN'], 'en'],
  [['zh-TW'], 'en'],
  [['en-US@posix'], 'en'],
  [[], 'en'],
])('a system that prefers %j gets %s', (preferred, language) => {
  expect(languageAmong(preferred)).toBe(language)
})
