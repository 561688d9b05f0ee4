import { Bytes } from '../../base/bytes'
import { damaged } from '../../persistence/reading/fault'
import { splitInline } from '../../protocol/inline'

/** Such as `127.0.0.1:6379[2](TX)>`, `redis>` or `>`. */
const PROMPT = /^\s*([\w.:/[\]()%-]{0,256})>/
const COMMENT = /^\s*(#|\/\/|--|$)/
/** As redis-cli prints them. No command starts so, but for SET, which is never alone on its line. */
const REPLY = /^\s*(["(]|\d+[)#~] |(OK|QUEUED|PONG|none|string|list|set|zset|hash|stream)\s*$)/
const NO_BREAK_SPACE = '\u00a0'
const COMMENT_MARKS = ['#', '//']

/** Turns lines as people type them, or paste them from redis-cli, into commands. */
export class TypedLines {
  private hasSeenPrompt = false
  private databaseOfPrompt = '0'

  /** None, one, or a SELECT before it where the prompt shows another database. */
  commandsOf(line: string): Bytes[][] {
    const commands: string[][] = []
    const [whole, prompt] = PROMPT.exec(line) ?? []
    if (whole) {
      const [, database = '0'] = /\[(\d+)](?:\(TX\))?$/.exec(prompt!) ?? []
      if (database !== this.databaseOfPrompt) commands.push(['SELECT', database])
      this.databaseOfPrompt = database
      this.hasSeenPrompt = true
    } else if (this.hasSeenPrompt && REPLY.test(line)) return []
    const typed = line.slice(whole?.length)
    if (!COMMENT.test(typed)) commands.push(wordsOf(typed))
    return commands.map((words) => words.map((word) => Bytes.of(word)))
  }
}

function split(text: string): string[] | undefined {
  return splitInline(Buffer.from(text.trim()).toString('latin1'))
}

function wordsOf(typed: string): string[] {
  const words = split(typed)
  if (
    typed.includes(NO_BREAK_SPACE) &&
    split(typed.replaceAll(NO_BREAK_SPACE, ' '))?.length !== words?.length
  )
    throw damaged('it has a no-break space, as from a web page. Use a plain space, or put it in quotes')
  if (!words) throw damaged('a quote is not closed, or is not followed by a space')
  // redis-cli would store the comment as data. SORT has a `GET #` of its own.
  const mark = words.find(
    (word, at) =>
      COMMENT_MARKS.includes(word) && at < words.length - 1 && words[at - 1]?.toUpperCase() !== 'GET',
  )
  if (mark && new RegExp(`\\s${mark}\\s`).test(typed))
    throw damaged(
      `${mark} may start a comment or be data. Give a comment its own line, and put data in quotes`,
    )
  return words
}
