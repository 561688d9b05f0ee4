import { isUtf8 } from 'node:buffer'
import { quoteInline, splitInline } from '../../../engine'

/** Text up to a line's end. A line feed inside quotes ends nothing, and a quote that stays open stops the match. */
const command = /(?:[^\n"']+|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\'|\\(?!'))*')*/y
const comment = /[ \t]*(?:#|\/\/|--)[^\n]*/y

interface Statement {
  start: number
  text: string
  isComment: boolean
}

/** The commands and comments of a script, as text. One whose quote stays open takes all the rest. */
export function* statementsOf(script: string): Generator<Statement> {
  for (let start = 0; start <= script.length;) {
    comment.lastIndex = command.lastIndex = start
    const isComment = comment.test(script)
    if (!isComment) command.test(script)
    let end = isComment ? comment.lastIndex : command.lastIndex
    if (script[end] !== '\n') end = script.length
    yield { start, text: script.slice(start, end), isComment }
    start = end + 1
  }
}

/** By redis-cli's rules. Undefined when a quote is not closed, or not followed by a space. */
export function wordsOf(text: string): Buffer[] | undefined {
  return splitInline(Buffer.from(text).toString('latin1'))?.map((word) => Buffer.from(word, 'latin1'))
}

/** In double quotes, as redis-cli prints a string. With `keepsText`, characters beyond ASCII are not escaped. */
export function quoteWord(word: Buffer, keepsText: boolean): string {
  const quote = (bytes: Buffer): string => quoteInline(bytes.toString('latin1'))
  if (!keepsText || !isUtf8(word)) return quote(word)
  return `"${word.toString().replace(/["\\\p{C}]|[^\S ]/gu, (found) => quote(Buffer.from(found)).slice(1, -1))}"`
}

/** A word as one would type it: bare where it can be, and JSON in single quotes. */
export function spellWord(word: Buffer): string {
  const text = word.toString()
  if (/[\p{C}\ufffd]|[^\S ]/u.test(text)) return quoteWord(word, true)
  if (/^[^ "']+$/.test(text)) return text
  return text.includes('"') && !/'|\\$/.test(text) ? `'${text}'` : quoteWord(word, true)
}

/** The start of a string that was cut, without the character that the cut may have split. */
export function withoutLastCharacter(head: Buffer): Buffer {
  const start = head.findLastIndex((byte) => byte >> 6 !== 2)
  return start >= head.length - 3 && head[start]! >= 0xc0 ? head.subarray(0, start) : head
}
