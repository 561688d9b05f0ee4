import type { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { xxh3 } from '../../base/xxh3'

// What makes SET and DELEX depend on the string that is there.

export const COMPARISONS = ['IFEQ', 'IFNE', 'IFDEQ', 'IFDNE'] as const
export type Comparison = (typeof COMPARISONS)[number]
export const COMPARISON_OPTIONS = 'IFEQ expected | IFNE unexpected | IFDEQ digest | IFDNE digest'

const DIGEST_LENGTH = 16

export function isComparison(keyword: string): keyword is Comparison {
  return (COMPARISONS as readonly string[]).includes(keyword)
}

export function digestOf(bytes: Bytes): string {
  return xxh3(bytes).toString(16).padStart(DIGEST_LENGTH, '0')
}

/** A missing string is equal to nothing. */
export function comparisonHolds(kind: Comparison, current: Bytes | undefined, operand: Bytes): boolean {
  const byDigest = kind === 'IFDEQ' || kind === 'IFDNE'
  const isEqual = current !== undefined && (byDigest ? hasDigest(current, operand) : current.equals(operand))
  return isEqual === (kind === 'IFEQ' || kind === 'IFDEQ')
}

function hasDigest(bytes: Bytes, digest: Bytes): boolean {
  if (digest.length !== DIGEST_LENGTH) throw new CommandError('ERR must be exactly 16 hexadecimal characters')
  return digestOf(bytes) === digest.toString().toLowerCase()
}
