import { copyBytes } from '../base/buffers'
import { Bytes } from '../base/bytes'

// Operands are copied a chunk at a time into these arrays, which are aligned, padded and stay in the cache.
const CHUNK_BYTES = 16 * 1024
const result = new Int32Array(CHUNK_BYTES / 4)
const operand = new Int32Array(CHUNK_BYTES / 4)
/** The bits that any operand has had so far. */
const seen = new Int32Array(CHUNK_BYTES / 4)
const resultBytes = Buffer.from(result.buffer)
const operandBytes = Buffer.from(operand.buffer)

/** Takes `words` words of the operand into the result. */
type Fold = (words: number) => void

const and: Fold = (words) => {
  for (let i = 0; i < words; i++) result[i]! &= operand[i]!
}
const andNot: Fold = (words) => {
  for (let i = 0; i < words; i++) result[i]! &= ~operand[i]!
}
const or: Fold = (words) => {
  for (let i = 0; i < words; i++) result[i]! |= operand[i]!
}
const xor: Fold = (words) => {
  for (let i = 0; i < words; i++) result[i]! ^= operand[i]!
}
const once: Fold = (words) => {
  for (let i = 0; i < words; i++) {
    result[i] = (result[i]! & ~operand[i]!) | (operand[i]! & ~seen[i]!)
    seen[i]! |= operand[i]!
  }
}

const ZEROS = 0
const ONES = -1

/** Each starts from a word, folds in the operands after the first, and then the first. */
const OPERATORS = {
  AND: { initial: ONES, others: and, first: and },
  OR: { initial: ZEROS, others: or, first: or },
  XOR: { initial: ZEROS, others: xor, first: xor },
  NOT: { initial: ONES, others: andNot, first: andNot },
  DIFF: { initial: ONES, others: andNot, first: and },
  DIFF1: { initial: ZEROS, others: or, first: andNot },
  ANDOR: { initial: ZEROS, others: or, first: and },
  ONE: { initial: ZEROS, others: once, first: once },
}

type BitOperator = keyof typeof OPERATORS

export function isBitOperator(name: string): name is BitOperator {
  return Object.hasOwn(OPERATORS, name)
}

/** Fills `target`. An operand that is shorter counts as padded with zeros. */
export function combineBitmaps(operator: BitOperator, operands: readonly Bytes[], target: Bytes): void {
  const { initial, others, first } = OPERATORS[operator]
  for (let from = 0; from < target.length; from += CHUNK_BYTES) {
    const length = Math.min(CHUNK_BYTES, target.length - from)
    const words = Math.ceil(length / 4)
    result.fill(initial, 0, words)
    seen.fill(ZEROS, 0, words)
    for (let index = operands.length - 1; index >= 0; index--) {
      loadOperand(operands[index]!, from, length)
      const fold = index === 0 ? first : others
      fold(words)
    }
    copyBytes(resultBytes, 0, length, target.buffer, target.start + from)
  }
}

function loadOperand(bytes: Bytes, from: number, length: number): void {
  const present = from < bytes.length ? bytes.slice(from, Math.min(from + length, bytes.length)) : Bytes.empty
  present.copyTo(operandBytes, 0)
  operandBytes.fill(0, present.length, length)
}
