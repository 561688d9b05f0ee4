import { INT64_MIN, toInt64, type Int64 } from '../../base/int64'
import { RANK_BITS, REGISTER_COUNT } from './format'

// The improved raw estimator of Otmar Ertl, "New cardinality estimation algorithms for HyperLogLog
// sketches" (arXiv:1702.01284). Sigma corrects for empty registers, and tau for saturated ones.

const ALPHA = 1 / (2 * Math.LN2)

/** For counting registers by rank. It has room for any six bits, which a string from outside may hold. */
export function createHistogram(): Int32Array {
  return new Int32Array(64)
}

export function estimate(histogram: Int32Array): Int64 {
  let harmonicSum = REGISTER_COUNT * tau(1 - histogram[RANK_BITS + 1]! / REGISTER_COUNT)
  for (let rank = RANK_BITS; rank >= 1; rank--) harmonicSum = (harmonicSum + histogram[rank]!) / 2
  harmonicSum += REGISTER_COUNT * sigma(histogram[0]! / REGISTER_COUNT)
  const count = Math.round((ALPHA * REGISTER_COUNT ** 2) / harmonicSum)
  if (Number.isSafeInteger(count)) return count
  // Only made-up registers get this far. Past 64 bits, Redis on x86-64 answers with the lowest integer.
  return count < 2 ** 63 ? toInt64(BigInt(count))! : INT64_MIN
}

/** x plus the sum of x^(2^k) · 2^(k-1) for k from 1 on. */
function sigma(x: number): number {
  if (x === 1) return Infinity
  let sum = x
  for (let power = x * x, weight = 1; sum + power * weight !== sum; power *= power, weight *= 2) {
    sum += power * weight
  }
  return sum
}

/** A third of: 1 - x less the sum of (1 - x^(2^-k))² · 2^-k for k from 1 on. */
function tau(x: number): number {
  if (x === 0 || x === 1) return 0
  let sum = 1 - x
  for (let root = Math.sqrt(x), weight = 0.5; ; root = Math.sqrt(root), weight /= 2) {
    const next = sum - (1 - root) * (1 - root) * weight
    if (next === sum) return sum / 3
    sum = next
  }
}
