import { Bytes } from '../../base/bytes'
import { formatInt64 } from '../../base/int64'
import { randomBelow, type Random } from '../../base/random'
import { createRegisters, HyperLogLog } from '.'
import { DENSE_BYTES, denseRegister, mergeDense, setDenseRegister } from './dense'
import { REGISTER_COUNT, type Storage } from './format'

const PACKING_ROUNDS = 20
const MOST_ELEMENTS = 100_000
/** Six standard errors, which chance passes about once in 500 million checks. */
const TOLERANCE = (6 * 1.04) / Math.sqrt(REGISTER_COUNT)
/** In a small count, each pair of elements that share a register is a large part. */
const COLLISION_ALLOWANCE = 2

/** Tries the packing and the estimates on random data, in two empty strings. Describes the first fault. */
export function findFault(random: Random, first: Storage, second: Storage): string | undefined {
  return findPackingFault(random) ?? findEstimateFault(random, first, second)
}

function findPackingFault(random: Random): string | undefined {
  const bytes = Bytes.allocate(DENSE_BYTES)
  for (let round = 0; round < PACKING_ROUNDS; round++) {
    const written = createRegisters().map(() => randomBelow(random, 64))
    written.forEach((rank, index) => setDenseRegister(bytes, index, rank))
    const merged = createRegisters()
    mergeDense(bytes, merged)
    const wrong = written.findIndex(
      (rank, index) => rank !== merged[index] || rank !== denseRegister(bytes, index),
    )
    if (wrong >= 0) return `register ${wrong} does not read back as ${written[wrong]!}`
  }
  return undefined
}

function findEstimateFault(random: Random, first: Storage, second: Storage): string | undefined {
  HyperLogLog.initialize(first)
  HyperLogLog.initialize(second)
  const sparse = new HyperLogLog(first, DENSE_BYTES)
  const dense = new HyperLogLog(second, 0)
  const base = randomBelow(random, 2 ** 48)
  for (let added = 0, checkpoint = 1; checkpoint <= MOST_ELEMENTS; checkpoint *= 10) {
    for (; added < checkpoint; added++) {
      const element = formatInt64(base + added)
      if (sparse.add(element) !== dense.add(element)) return `the encodings differ on element ${base + added}`
    }
    const count = Number(dense.count())
    if (count !== sparse.count()) return `the encodings count ${added} elements differently`
    if (Math.abs(count - added) > added * TOLERANCE + COLLISION_ALLOWANCE)
      return `${added} elements are counted as ${count}`
  }
  return undefined
}
