import { Bytes } from '../../base/bytes'
import { CommandError } from '../../base/command-error'
import { parseDouble } from '../../base/double'
import { parseInt64 } from '../../base/int64'
import { Column } from './column'
import type { Lookup } from './pattern'

const notNumbers = new CommandError("ERR One or more scores can't be converted into double")

/** Compares two elements by their indexes. */
type Comparator = (a: number, b: number) => number

/** A missing weight is 0, and elements of equal weight go by their bytes. */
export function byNumber(elements: Column, weightOf: Lookup = (element) => element): Comparator {
  const weights = new Float64Array(elements.length)
  for (let index = 0; index < elements.length; index++) {
    const text = weightOf(elements.at(index))
    const weight = text ? (parseInt64(text) ?? parseDouble(text)) : 0
    if (weight === undefined) throw notNumbers
    weights[index] = Number(weight)
  }
  return (a, b) => (weights[a] === weights[b] ? elements.compare(a, b) : weights[a]! < weights[b]! ? -1 : 1)
}

/** A missing weight comes before any other, even an empty one. */
export function byBytes(elements: Column, weightOf?: Lookup): Comparator {
  if (!weightOf) return (a, b) => elements.compare(a, b)
  const weights = new Column(elements.length)
  const present = new Uint8Array(elements.length)
  for (let index = 0; index < elements.length; index++) {
    const weight = weightOf(elements.at(index))
    present[index] = weight ? 1 : 0
    weights.push(weight ?? Bytes.empty)
  }
  return (a, b) => present[a]! - present[b]! || weights.compare(a, b)
}

export function naturalOrder(length: number): Uint32Array {
  const order = new Uint32Array(length)
  for (let index = 0; index < length; index++) order[index] = index
  return order
}

/** The indexes of the first `count` of `length` elements in order. Equal elements keep the order they had. */
export function firstInOrder(length: number, count: number, compare: Comparator): Uint32Array {
  if (count * 4 > length) return naturalOrder(length).sort(compare).subarray(0, count)
  // A short page of a long collection: keep the best so far, and sort again whenever as many more have come.
  const best = new Uint32Array(count * 2)
  let held = 0
  let hasCutOff = false
  for (let index = 0; index < length && count > 0; index++) {
    if (hasCutOff && compare(index, best[count - 1]!) >= 0) continue
    best[held++] = index
    if (held < best.length) continue
    best.sort(compare)
    held = count
    hasCutOff = true
  }
  return best.subarray(0, held).sort(compare).subarray(0, count)
}
