import {
  Bytes,
  quoteInline,
  REDACTED,
  redactWords,
  ReplyReader,
  splitInline,
  type Reply,
  type SeenCommand,
} from '../../../engine'
import type { Answer, Command } from '../source'
import { bytesOf } from './words'

/** No panel shows more of one command than this. */
const longestLine = 64 * 1024
const monitorLine = /^\+[\d.]+ \[(\d+) (.*?)\] (?=")/
const secretSetting =
  /\$\d+\r\n(?:requirepass|(?:master|primary)auth|[\w.-]*(?:-pass|password))\r\n\$(\d+)\r\n/gi

export function encodeAnswer(answer: Answer): Buffer {
  if (Array.isArray(answer))
    return Buffer.concat([Buffer.from(`*${answer.length}\r\n`), ...answer.map(encodeAnswer)])
  if (!Buffer.isBuffer(answer)) return Buffer.from(answer === null ? '$-1\r\n' : `:${answer}\r\n`)
  return Buffer.concat([Buffer.from(`$${answer.length}\r\n`), answer, Buffer.from('\r\n')])
}

/** The text of an error reply, or else undefined. */
export function errorIn(reply: Buffer): string | undefined {
  return reply[0] === 0x2d ? reply.toString('utf8', 1, reply.length - 2) : undefined
}

/** For a reply that holds CONFIG GET's. An empty password stays, since it says that there is none. */
export function withoutPasswords(reply: Buffer): Buffer {
  const text = reply.toString('latin1')
  let [shown, from] = ['', 0]
  for (const { index, 0: found, 1: length = '' } of text.matchAll(secretSetting)) {
    if (length === '0' || index < from) continue
    shown += text.slice(from, index + found.lastIndexOf('$')) + encodeAnswer(REDACTED.view()).toString()
    from = index + found.length + Number(length) + 2
  }
  return Buffer.from(shown + text.slice(from), 'latin1')
}

/** For a reply that holds SLOWLOG GET's, in which older servers keep passwords. */
export function withoutLoggedPasswords(reply: Buffer): Buffer {
  const spell = (words: readonly Bytes[]): string =>
    encodeAnswer(words.map((word) => word.view())).toString('latin1')
  let text = reply.toString('latin1')
  for (const words of wordListsIn(new ReplyReader(reply).next()!)) {
    const kept = redactWords(words)
    if (kept.includes(REDACTED)) text = text.replace(spell(words), () => spell(kept))
  }
  return Buffer.from(text, 'latin1')
}

function wordListsIn(reply: Reply): Bytes[][] {
  const items = 'items' in reply ? reply.items : []
  const words = items.flatMap((item) => ('bytes' in item ? [Bytes.wrap(item.bytes)] : []))
  return words.length < items.length ? items.flatMap(wordListsIn) : words.length > 0 ? [words] : []
}

/** An error may repeat the command's arguments, or the start of one. From the first password on, it is cut. */
export function errorWithoutPasswords(error: Buffer, command: Command): Buffer {
  const words = command.map((word) => Bytes.wrap(bytesOf(word)))
  const text = error.toString('latin1')
  const echoes = redactWords(words).flatMap((kept, at) => {
    if (kept !== REDACTED) return []
    const secret = words[at]!.toString()
    return Array.from(text.matchAll(/(?<=(?:^|\s)['`])[^'`\r]+/g))
      .filter(([quoted]) => secret.startsWith(quoted))
      .map(({ index }) => index - 1)
  })
  if (echoes.length === 0) return error
  return Buffer.from(`${text.slice(0, Math.min(...echoes))}${REDACTED.toString()}\r\n`, 'latin1')
}

export function isMonitorLine(reply: Buffer): boolean {
  return monitorLine.test(reply.toString('latin1', 0, 512))
}

/** Without passwords, which older servers leave in. MONITOR names no client, and no address for a script. */
export function readMonitorLine(reply: Buffer): SeenCommand | undefined {
  const line = reply.toString('latin1', 0, longestLine)
  const [head, db, from = ''] = monitorLine.exec(line) ?? []
  if (!head) return undefined
  const words = redactWords(wordsOf(line.slice(head.length)).map((word) => Bytes.of(word)))
  const isFromScript = from === 'lua'
  return { db: Number(db), clientName: '', address: isFromScript ? '' : from, isFromScript, words }
}

export function monitorLineWithoutPasswords(reply: Buffer): Buffer {
  const { words } = readMonitorLine(reply)!
  if (reply.length <= longestLine && !words.includes(REDACTED)) return reply
  const head = reply.toString('latin1', 0, reply.indexOf('"'))
  return Buffer.from(`${head}${words.map((word) => quoteInline(word.toString())).join(' ')}\r\n`, 'latin1')
}

/** A line may have been cut in an escape, in a word or between two. */
function wordsOf(quoted: string): string[] {
  return splitInline(quoted) ?? splitInline(`${quoted}"`) ?? splitInline(`${quoted.slice(0, -1)}"`) ?? []
}
