import fc from 'fast-check'
import { expect, test } from 'vitest'
import { quoteInline } from '../../../engine'
import type { Answer } from '../source'
import {
  encodeAnswer,
  errorWithoutPasswords,
  withoutLoggedPasswords,
  monitorLineWithoutPasswords,
  readMonitorLine,
  withoutPasswords,
} from './raw-replies'
import { ReplyFramer } from './reply-framer'

const bytes = fc
  .oneof(fc.uint8Array(), fc.constantFrom('\r\n', '*2\r\n', '$5\r\n'))
  .map((value) => Buffer.from(value as string))
const { answer } = fc.letrec<{ answer: Answer }>((tie) => ({
  answer: fc.oneof(bytes, fc.integer(), fc.constant(null), fc.array(tie('answer'), { maxLength: 3 })),
}))
const resp3 = fc.constantFrom(
  '%1\r\n+a\r\n~1\r\n,1.5\r\n',
  '>2\r\n_\r\n=5\r\ntxt:a\r\n',
  '*-1\r\n',
  `-ERR ${'long '.repeat(9)}\r\n`,
)

test('replies come out whole, however the stream is cut', () => {
  const reply = fc.oneof(
    answer.map(encodeAnswer),
    resp3.map((text) => Buffer.from(text)),
  )
  fc.assert(
    fc.property(fc.array(reply), fc.integer({ min: 1, max: 40 }), (replies, size) => {
      const stream = Buffer.concat(replies)
      const framer = new ReplyFramer()
      const framed: Buffer[] = []
      for (let at = 0; at < stream.length; at += size)
        framed.push(...framer.push(stream.subarray(at, at + size)))
      expect(framed).toEqual(replies)
    }),
  )
})

test('any password is taken out of the settings, and nothing else is', () => {
  const settings = (secret: Buffer) =>
    encodeAnswer(
      ['requirepass', secret, 'tls-key-file-pass', secret, 'port', '1'].map((word) =>
        Buffer.from(word as string),
      ),
    )
  fc.assert(
    fc.property(
      bytes.filter(({ length }) => length > 0),
      (secret) => {
        expect(withoutPasswords(settings(secret))).toEqual(settings(Buffer.from('(redacted)')))
      },
    ),
  )
})

test("MONITOR's words are read back as they were sent", () => {
  fc.assert(
    fc.property(fc.array(bytes), (words) => {
      const quoted = ['set', ...words.map((word) => word.toString('latin1'))].map(quoteInline).join(' ')
      const seen = readMonitorLine(Buffer.from(`+1.5 [3 [::1]:50] ${quoted}\r\n`))!
      expect(seen).toMatchObject({ db: 3, address: '[::1]:50' })
      expect(seen.words.slice(1).map((word) => word.view())).toEqual(words)
    }),
  )
})

test('a password that an older server shows in MONITOR is redacted', () => {
  const line = (password: string) => Buffer.from(`+1.5 [0 127.0.0.1:50] "auth" "${password}"\r\n`)
  expect(monitorLineWithoutPasswords(line('hunter2'))).toEqual(line('(redacted)'))
})

test('a password that an older server keeps in its slow log is redacted', () => {
  const words = (line: string) => line.split(' ').map((word) => Buffer.from(word))
  const log = (password: string) =>
    encodeAnswer(
      [`auth ${password}`, 'get hunter2', `config set masterauth ${password}`].map((line) => [
        1,
        2,
        3,
        words(line),
        ...words('127.0.0.1:50 app'),
      ]),
    )
  expect(withoutLoggedPasswords(log('hunter2'))).toEqual(log('(redacted)'))
})

test.each([
  ['ERR unknown command `ACL`, with args beginning with: `SETUSER`, `x`, ', '`>hunter2`, '],
  ['ERR Error in ACL SETUSER modifier ', "'>hunt': Syntax error"],
])('an error does not repeat a password: %s', (start, rest) => {
  const error = Buffer.from(`-${start}${rest}\r\n`)
  expect(String(errorWithoutPasswords(error, ['ACL', 'SETUSER', 'x', '>hunter2']))).toBe(
    `-${start}(redacted)\r\n`,
  )
  expect(errorWithoutPasswords(error, ['GET', '>hunter2'])).toEqual(error)
})
