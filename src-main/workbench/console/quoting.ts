import { quoteInline, splitInline } from '../../../engine'

/** Text up to a line's end. A line feed inside quotes ends nothing, and a quote that stays open stops the match. */
const command = /(?:[^\n"']+|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\'|\\(?!'))*')*/y
const comment = /[ \t]*(?:#|\/\/|--)[^\n]*/y

export interface Statement {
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

/** A word as one would type it: bare where it can be. */
export function spellWord(word: Buffer): string {
  const text = word.toString()
  return /^[^\s"'\p{C}\ufffd]+$/u.test(text) ? text : quoteInline(word.toString('latin1'))
}
