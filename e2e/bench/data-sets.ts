import type { Contender } from './contenders'
import { fill, fillStrings, padded } from './load'

const STRINGS_PER_HASH = 5

export interface DataSet {
  label: string
  write(contender: Contender, size: number): Promise<void>
  /** A key or a member at a time. */
  remove(contender: Contender, size: number): Promise<void>
}

function user(index: number): (string | number)[] {
  const fields = {
    name: `User ${index}`,
    email: `user${index}@example.com`,
    plan: 'free',
    visits: index % 997,
  }
  return Object.entries(fields).flat()
}

export const stringsAndHashes: DataSet = {
  label: 'Strings, and a fifth as many small hashes',
  async write(contender, size) {
    await fillStrings(contender, size)
    await fill(contender, size / STRINGS_PER_HASH, (index) => ['HSET', `user:${index}`, ...user(index)])
  },
  async remove(contender, size) {
    await fill(contender, size, (index) => ['DEL', `key:${padded(index)}`])
    await fill(contender, size / STRINGS_PER_HASH, (index) => ['DEL', `user:${index}`])
  },
}

export const sortedSet: DataSet = {
  label: 'One sorted set',
  write: (contender, size) =>
    fill(contender, size, (index) => [
      'ZADD',
      'ranking',
      (index * 7919) % 1_000_003,
      `member:${padded(index)}`,
    ]),
  remove: (contender, size) =>
    fill(contender, size, (index) => ['ZREM', 'ranking', `member:${padded(index)}`]),
}
