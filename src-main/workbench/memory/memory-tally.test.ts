import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes, type KeyFeed } from '../../../engine'
import { MemoryFindings } from './memory-findings'
import { tallyMemory } from './memory-tally'

type Key = [name: string, memoryBytes: number]

const options = { separator: ':', now: 0, depth: 32, siblings: 4, prefixes: 12, keptKeys: 5, longestName: 99 }
const weight = (keys: Key[]) => keys.reduce((sum, [, bytes]) => sum + bytes, 0)

function feedOf(keys: Key[]): KeyFeed {
  return async (visit) => {
    for (const [name, memoryBytes] of keys) {
      visit({ db: 0, key: Bytes.of(name), type: 'string', encoding: 'raw', memoryBytes, expiresAt: null })
    }
  }
}

test('however crowded the tree, each folder is exact and its entries add up to it', async () => {
  const name = fc.string({ unit: fc.constantFrom('a', 'b', 'c', 'd', '\xfe', ':', ':'), maxLength: 7 })
  const keys = fc.uniqueArray(fc.tuple(name, fc.integer({ min: 1, max: 1000 })), {
    selector: ([each]) => each,
    maxLength: 80,
    size: 'max',
  })
  await fc.assert(
    fc.asyncProperty(keys, fc.constantFrom(':', '::', 'a', ''), async (keys, separator) => {
      const tally = await tallyMemory(feedOf(keys), { ...options, separator })
      const findings = new MemoryFindings(tally)
      let folders = 0
      const check = (path: string) => {
        const entries = findings.folder(Buffer.from(path, 'latin1'))
        const under = keys.filter(([each]) => each.startsWith(path))
        const added = (figure) => entries.reduce((sum, entry) => sum + entry[figure], 0)
        expect([added('keys'), added('memoryBytes')]).toEqual([under.length, weight(under)])
        for (const entry of entries.filter(({ kind }) => kind === 'folder')) {
          folders++
          check(Buffer.from(entry.path).toString('latin1'))
        }
      }
      check('')
      expect(tally.prefixes.size).toBe(folders)
      expect(folders).toBeLessThanOrEqual(options.prefixes)
      const largest = keys.map(([, bytes]) => bytes).sort((a, b) => b - a)
      expect(tally.largest.largestFirst.map(({ memoryBytes }) => memoryBytes)).toEqual(largest.slice(0, 5))
    }),
  )
})

test('among a prefix for each key, heavy ones are found whenever they come, and small neighbours stay', async () => {
  const keys: Key[] = [['config:a', 1]]
  for (let n = 0; n < 50_000; n++) {
    keys.push([`user:${n}:name`, 50])
    if (n % 20 === 0) keys.push([`user:steady:${n}`, 40])
  }
  keys.push(['user:late:blob', 200_000])
  const tally = await tallyMemory(feedOf(keys), { ...options, siblings: 100, prefixes: 1000 })
  const listed = (path: string) =>
    new MemoryFindings(tally)
      .folder(Buffer.from(path))
      .slice(0, 2)
      .map((entry) => `${Buffer.from(entry.path)} ${entry.keys} ${entry.memoryBytes}`)
  expect(listed('')).toEqual(['user: 52501 2800000', 'config: 1 1'])
  expect(listed('user:')).toEqual(['user:late: 1 200000', 'user:steady: 2500 100000'])
  expect(tally.prefixes.size).toBeLessThanOrEqual(102)
})
