import fc from 'fast-check'
import { Bytes } from '../base/bytes'
import { expect, test } from 'vitest'
import { binaryText } from '../testing/arbitraries'
import { encodeCommand } from '../testing/wire-client'
import { Args } from '../commands/args'
import { ProtocolError, RequestParser } from './request-parser'

const LIMITS = { maxArguments: 1000, maxBulkLength: 512 * 2 ** 20 }

function parse(stream: Buffer | string, chunkSizes = [Infinity]) {
  const bytes = typeof stream === 'string' ? Buffer.from(stream, 'latin1') : stream
  const parser = new RequestParser(LIMITS)
  const commands = []
  for (let at = 0, turn = 0; at < bytes.length; turn++) {
    parser.feed(new Bytes(bytes, at, Math.min((at += chunkSizes[turn % chunkSizes.length]), bytes.length)))
    for (let command = parser.next(); command; command = parser.next()) commands.push(command)
  }
  return commands.map((words) => words.map(String))
}

const chunkSizes = fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1 })

test('commands in either form come out the same however the stream is cut', () => {
  const inline = (words: string[]) => {
    const quoted = words.map(
      (word) => `"${Buffer.from(word, 'latin1').toString('hex').replace(/../g, '\\x$&')}"`,
    )
    return Buffer.from(`${quoted.join(' ')}\r\n`)
  }
  const command = fc.tuple(fc.array(binaryText(30), { minLength: 1 }), fc.constantFrom(encodeCommand, inline))
  fc.assert(
    fc.property(fc.array(command), chunkSizes, (commands, sizes) => {
      const stream = Buffer.concat(commands.map(([words, encode]) => encode(words)))
      expect(parse(stream, sizes)).toEqual(commands.map(([words]) => words))
    }),
  )
})

test('noise gives the same commands or protocol error however it is cut', () => {
  const noise = fc.string({
    unit: fc.constantFrom('*', '$', '1', '2', '-', '\r\n', '\r', '\n', 'a', ' ', '"', "'", '\\'),
    size: 'medium',
  })
  const outcome = (stream: string, sizes?: number[]) => {
    try {
      return parse(stream, sizes)
    } catch (error) {
      expect(error).toBeInstanceOf(ProtocolError)
      return error.message
    }
  }
  fc.assert(
    fc.property(noise, chunkSizes, (stream, sizes) => {
      expect(outcome(stream, sizes)).toEqual(outcome(stream))
    }),
    { numRuns: 1000 },
  )
})

test('inline commands take the quoting of redis-cli, and empty ones are skipped', () => {
  expect(parse(`\r\n*0\r\n*-1\r\n  set  k"a b" 'it\\'s\\n' "\\x41\\n\\"" ""\n`)).toEqual([
    ['set', 'ka b', "it's\\n", 'A\n"', ''],
  ])
})

test.each([
  ['*1001\r\n', 'invalid multibulk length'],
  ['*x\r\n', 'invalid multibulk length'],
  ['*1\r\nfoo\r\n', "expected '$', got 'f'"],
  ['*1\r\n$-1\r\n', 'invalid bulk length'],
  ['*1\r\n$536870913\r\n', 'invalid bulk length'],
  ['set "a"b\r\n', 'unbalanced quotes in request'],
  ["set 'a\r\n", 'unbalanced quotes in request'],
  ['x'.repeat(70_000), 'too big inline request'],
  ['*'.padEnd(70_000, '1'), 'too big mbulk count string'],
  ['*1\r\n$'.padEnd(70_000, '1'), 'too big bulk count string'],
])('broken request %# is refused', (stream, message) => expect(() => parse(stream)).toThrow(message))

test('a declared length allocates nothing', () => {
  const before = process.memoryUsage().arrayBuffers
  expect(parse('*1\r\n$536870912\r\nabc')).toEqual([])
  expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(2 ** 20)
})

test.each([
  ['*2\r\n$3\r\nGET\r\n$0\r\n\r\n', true],
  ['*2\r\n$3\r\nGET\r\n$1\r\nk..', false],
  ['*2\r.$3\r\nGET\r\n$1\r\nk\r\n', false],
  ['GET k\r\n', false],
])('%j is kept as it came only if a log could hold it so', (text, isKept) => {
  const parser = new RequestParser({ maxArguments: 10, maxBulkLength: 10 })
  parser.feed(Bytes.of(text))
  const args = new Args(parser.next(), parser.spelledFrom)
  expect([args.length, args.spelling?.toString()]).toEqual([2, isKept ? text : undefined])
})
