import fc from 'fast-check'
import { expect, test } from 'vitest'
import { spellWord } from './quoting'
import { longestScript, parseScript } from './script'

const wordsIn = (script) => parseScript(script).map(({ words }) => words.map(String))

test('a script has a command a line, apart from comments, empty lines and line feeds in quotes', () => {
  const script = `# it's a comment\r\nSET a "x y"\r\n\r\n  // another\nEVAL "\n-- Lua's own\nreturn 1" 0\nGET #`
  expect(wordsIn(script)).toEqual([
    ['SET', 'a', 'x y'],
    ['EVAL', "\n-- Lua's own\nreturn 1", '0'],
    ['GET', '#'],
  ])
})

test.each([
  ['PING\n\nSET a "open\nPING', 3],
  ['EVAL "1\n2" 0\nSET a "b"c', 3],
  ["SET a it's\nSET b it's", 1],
])('a quoting error names its line: %j', (script, line) => {
  expect(() => parseScript(script)).toThrow(`Line ${line}: a quote is not closed`)
})

test.each([
  ['auth "my secret"', 'auth (redacted)'],
  ['HELLO 3 AUTH me secret SETNAME x', 'HELLO 3 AUTH (redacted) (redacted) SETNAME x'],
  ['config set maxmemory 1 requirepass secret', 'config set maxmemory 1 requirepass (redacted)'],
  ['SENTINEL SET main quorum 2 auth-pass secret', 'SENTINEL SET main quorum 2 auth-pass (redacted)'],
  ['SENTINEL CONFIG SET sentinel-pass secret', 'SENTINEL CONFIG SET sentinel-pass (redacted)'],
  ['CONFIG SET search-password secret', 'CONFIG SET search-password (redacted)'],
  ['ACL SETUSER me on >secret ~*', 'ACL SETUSER me on (redacted) ~*'],
  ['MIGRATE h 1 "" 0 1 AUTH2 me secret KEYS k', 'MIGRATE h 1 "" 0 1 AUTH2 me (redacted) KEYS k'],
])('%s is shown without its password, and cannot run again that way', (typed, shown) => {
  const [command] = parseScript(typed)
  expect(command.shown).toBe(shown)
  expect(command.words.join(' ')).toContain('secret')
  expect(() => parseScript(shown)).toThrow('the password was not kept')
})

test('any words come back from their spelling', () => {
  const word = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.string({ unit: fc.constantFrom(...'a\\"\' \n\r#é字') }).map((text) => Buffer.from(text)),
  )
  fc.assert(
    fc.property(fc.array(fc.array(word)), (commands) => {
      const script = commands.map((words) => ['X', ...words.map(spellWord)].join(' ')).join('\r\n')
      expect(parseScript(script).map(({ words }) => words.slice(1))).toEqual(commands)
    }),
  )
})

test('the longest script is read, and a longer one is refused', () => {
  const filler = 'a'.repeat(longestScript - 8)
  expect(wordsIn(`ECHO "${filler}"`)).toEqual([['ECHO', filler]])
  expect(() => parseScript(`ECHO "${filler}`)).toThrow('Line 1')
  expect(() => parseScript(`ECHO "${filler}  "`)).toThrow('up to 1,000,000 characters')
})
