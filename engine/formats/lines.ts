import { isUtf8 } from 'node:buffer'
import { Fault } from '../persistence/reading/fault'
import type { Reading } from './reading'

const CR = 0x0d
const LF = 0x0a
/** Drops a byte-order mark. */
const utf8 = new TextDecoder()

/** Visits each line of UTF-8 text that is not blank. LF, CRLF and CR all end a line. */
export async function forEachLine(
  reading: Reading,
  longestMegabytes: number,
  visit: (line: string) => void,
): Promise<void> {
  const { chunks, place, slices } = reading
  let pieces: Buffer[] = []
  let length = 0
  let followsCr = false
  let visited = 0

  const collect = (piece: Buffer): void => {
    pieces.push(piece)
    if ((length += piece.length) > longestMegabytes * 2 ** 20)
      throw new Fault('unsupported', `the line is longer than ${longestMegabytes} MB`)
  }
  const endLine = (): void => {
    const bytes = pieces.length === 1 ? pieces[0]! : Buffer.concat(pieces)
    if (!isUtf8(bytes) || bytes.includes(0))
      throw new Fault('foreign', 'it is not UTF-8 text. Save it as UTF-8')
    const line = utf8.decode(bytes)
    if (/\S/.test(line)) {
      visited++
      visit(line)
    }
    place.line++
    place.offset += length + 1
    pieces = []
    length = 0
  }

  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length;) {
      const isRestOfCrLf: boolean = followsCr && chunk[start] === LF
      const end = endOfLine(chunk, start)
      collect(chunk.subarray(start, end))
      followsCr = chunk[end] === CR
      if (isRestOfCrLf) place.offset++
      else if (end < chunk.length) endLine()
      start = end + 1
      if (slices.isOver) await slices.next()
    }
  }
  if (length > 0) endLine()
  // As a failed export leaves it. Importing that in place of a store would empty the store.
  if (visited === 0) throw new Fault('foreign', 'the file is empty')
  // What is found missing now is missing from the last line.
  place.line--
}

function endOfLine(chunk: Buffer, at: number): number {
  while (at < chunk.length && chunk[at] !== LF && chunk[at] !== CR) at++
  return at
}
