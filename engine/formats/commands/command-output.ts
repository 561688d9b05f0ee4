import { Bytes } from '../../base/bytes'
import { STEP_BYTES, type Work } from '../../persistence/work'
import type { Output } from '../../persistence/writing/output'

/** Text holds one byte to a character. */
export type Word = Bytes | string | number | bigint

/** Enough to be fast, and few enough that no command holds a server up. */
const WORDS_PER_COMMAND = 1000
const CRLF = Bytes.of('\r\n')

export function writeCommand(output: Output, words: readonly Word[]): void {
  output.raw(Bytes.of(`*${words.length}\r\n`))
  for (const word of words) writeWord(output, word)
}

/** As `writeCommand`, pausing inside a long argument. */
export function* writeLongCommand(output: Output, words: readonly Word[]): Work {
  output.raw(Bytes.of(`*${words.length}\r\n`))
  for (const word of words) {
    if (typeof word !== 'object' || word.length <= STEP_BYTES) writeWord(output, word)
    else {
      output.raw(Bytes.of(`$${word.length}\r\n`))
      for (let from = 0; from < word.length; from += STEP_BYTES) {
        output.raw(word.slice(from, Math.min(from + STEP_BYTES, word.length)))
        yield
      }
      output.raw(CRLF)
    }
  }
}

function writeWord(output: Output, word: Word): void {
  const bytes = typeof word === 'object' ? word : Bytes.of(String(word))
  output.raw(Bytes.of(`$${bytes.length}\r\n`))
  output.raw(bytes)
  output.raw(CRLF)
}

/** Spreads a collection over as many commands as it needs. */
export class Batches {
  private words: Bytes[] = []
  private size = 0

  /** `afterEach` writes what has to follow the elements that were just written. */
  constructor(
    private readonly output: Output,
    private readonly command: string,
    private readonly key: Bytes,
    private readonly afterEach?: () => void,
  ) {}

  add(...words: Bytes[]): void {
    if (this.words.length >= WORDS_PER_COMMAND || this.size >= Math.max(STEP_BYTES, this.key.length))
      this.end()
    for (const word of words) {
      this.words.push(word.copy())
      this.size += word.length
    }
  }

  end(): void {
    writeCommand(this.output, [this.command, this.key, ...this.words])
    this.afterEach?.()
    this.words = []
    this.size = 0
  }
}
