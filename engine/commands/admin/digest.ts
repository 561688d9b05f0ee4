import { createHash } from 'node:crypto'
import { Bytes } from '../../base/bytes'
import type { Keyspace } from '../../keyspace/keyspace'
import { HashValue } from '../../values/hash'
import { ListValue } from '../../values/list'
import { SetValue } from '../../values/set'
import { SortedSetValue } from '../../values/sorted-set'
import { StreamValue } from '../../values/stream'
import { StringValue } from '../../values/string'
import type { Value } from '../../values/value'

type Part = Bytes | string | number

/** A fingerprint of distinct facts, whatever their order. Of no facts, it is all zeros. */
class Digest {
  private sum = 0n

  add(parts: readonly Part[]): void {
    const hash = createHash('sha1')
    for (const part of parts) {
      const bytes = part instanceof Bytes ? part : Bytes.of(String(part))
      hash.update(`${bytes.length}:`).update(bytes.view())
    }
    this.sum ^= BigInt(`0x${hash.digest('hex')}`)
  }

  toString(): string {
    return this.sum.toString(16).padStart(40, '0')
  }
}

/** Equal for equal contents, whatever the encoding. Consumer groups are left out. */
export function digestOfValue(value: Value | undefined): string {
  const digest = new Digest()
  if (!value) return digest.toString()
  digest.add([value.type])
  let index = 0
  if (value instanceof StringValue) digest.add([index, value.bytes])
  else if (value instanceof ListValue)
    value.range(0, value.length, (element) => digest.add([index++, element]))
  else if (value instanceof SetValue) value.forEach((member) => digest.add([index, member]))
  else if (value instanceof HashValue)
    value.forEach((field, text, expiry) => digest.add([field, text, expiry]))
  else if (value instanceof SortedSetValue) value.forEach((member, score) => digest.add([member, score]))
  else if (value instanceof StreamValue) {
    for (const { id, fields } of value.stream.log.range()) digest.add([id.toString(), ...fields])
  }
  return digest.toString()
}

/** Covers whether a key expires but not when, so that two runs of one test agree. */
export function digestOfKeyspace({ databases }: Keyspace): string {
  const digest = new Digest()
  for (const db of databases) {
    db.scan(0, Infinity, (key, value) =>
      digest.add([db.index, key, Number(db.expiryOf(value) !== undefined), digestOfValue(value)]),
    )
  }
  return digest.toString()
}
