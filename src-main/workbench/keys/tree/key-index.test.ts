import fc from 'fast-check'
import { expect, onTestFinished, test, vi } from 'vitest'
import { Bytes } from '../../../../engine'
import { bytes, createTestWindow, text } from '../../testing/test-window'
import { noFilter } from '../key-filter'
import { FolderTree } from './folder-tree'
import { backlogLimitBytes, KeyIndex } from './key-index'

const namesIn = (tree) => [...tree.pathsUnder('key', Bytes.empty)].map(text).sort()

function indexOf(source, filter = {}, onChange = () => {}) {
  const index = new KeyIndex(
    source,
    0,
    { ...noFilter, ...filter },
    () => new FolderTree(Bytes.of(':')),
    onChange,
  )
  onTestFinished(() => index.dispose())
  return index
}

async function exactNames(index) {
  while (index.state === 'counting') await index.catchUp()
  return index.readExact(async (tree) => namesIn(tree))
}

test('under any filter it holds the keys that the store has, whatever is written during and after the scan', async () => {
  const { source, call, clock } = createTestWindow()
  const key = fc.constantFrom('a', 'a:1', 'a:2', 'b:1', 'b:c:1', '', ':', 'k\xfe')
  const write = fc.oneof(
    key.map((key) => ['SET', key, 1]),
    key.map((key) => ['SET', key, 1, 'KEEPTTL']),
    key.map((key) => ['RPUSH', key, 1]),
    key.map((key) => ['LPOP', key]),
    key.map((key) => ['DEL', key]),
    key.map((key) => ['PEXPIRE', key, 2]),
    key.map((key) => ['MOVE', key, 1]),
    fc.tuple(fc.constant('RENAME'), key, key),
    fc.tuple(fc.constant('COPY'), key, key, fc.constant('REPLACE')),
    fc.constantFrom(['FLUSHDB'], ['SWAPDB', 0, 1], ['PING'], ['PING']),
  )
  const steps = fc.array(fc.tuple(write, fc.nat(4)), { maxLength: 40, size: 'max' })
  const filter = fc.record({
    text: fc.constantFrom('', ':1', 'a').map(bytes),
    type: fc.constantFrom(null, 'string', 'list'),
  })

  await fc.assert(
    fc.asyncProperty(steps, filter, async (steps, filter) => {
      const index = indexOf(source, filter)
      for (const [command, turns] of steps) {
        call(command)
        clock.time++
        // The writes fall between the steps of the index's work, also while a page of the scan is on its way.
        if (turns > 2) void index.catchUp()
        for (let turn = 0; turn < turns; turn++) await null
      }
      const expected = call('KEYS *').filter(
        (name) => name.includes(text(filter.text)) && (!filter.type || call(['TYPE', name]) === filter.type),
      )
      expect(await exactNames(index)).toEqual(expected.sort())
      index.dispose()
    }),
  )
})

test('a large database is scanned by itself, in slices, while keys come and go', async () => {
  const { source, call } = createTestWindow()
  for (let n = 0; n < 60_000; n++) call(['SET', `noise:${n}`, 1])
  let step = 0
  const sizes = new Set()
  const index = indexOf(source)
  const writer = setInterval(() => {
    sizes.add(index.tree.keyCount)
    call(['RENAME', `noise:${step}`, `rare:${step++}`])
  }, 0)
  await vi.waitFor(() => expect(index.state).toBe('exact'), { timeout: 30_000 })
  clearInterval(writer)
  expect([...sizes].some((size) => size > 0 && size < 59_000)).toBe(true)
  expect((await exactNames(index)).join()).toBe(call('KEYS *').sort().join())
})

test.each([
  ['row[7]', false, ['row[7]']],
  ['row[7]', true, ['row7']],
  ['*', false, ['a*b']],
  ['\\', false, ['a\\b']],
  ['a?b', true, ['a*b', 'a\\b']],
])(
  'the filter %j (glob: %s) lets the same keys through in the scan and afterwards',
  async (typed, glob, names) => {
    const { source, call } = createTestWindow()
    const live = indexOf(source, { text: bytes(typed), glob })
    await exactNames(live)
    for (const name of ['row[7]', 'row7', 'a*b', 'a\\b']) call(['SET', name, 1])
    expect(await exactNames(live)).toEqual(names)
    expect(await exactNames(indexOf(source, { text: bytes(typed), glob }))).toEqual(names)
  },
)

test('writing values costs it nothing, however many', async () => {
  const { source, call } = createTestWindow()
  const name = 'k'.repeat(2 ** 20)
  call(['SET', name, 0])
  const index = indexOf(source)
  await exactNames(index)
  for (let written = 0; written <= backlogLimitBytes; written += name.length) call(['SET', name, written])
  expect(index.state).toBe('exact')
})

test('a long backlog is not called exact, and does not stand in the way of an exact count', async () => {
  const { source, call } = createTestWindow()
  const index = indexOf(source)
  await exactNames(index)
  call(['MSET', ...Array.from({ length: 21_000 }, (_, n) => [`new:${n}`, 1]).flat()])
  expect(index.state).toBe('behind')
  await index.finishCounting()
  expect(await index.readExact(async (tree) => tree.keyCount)).toBe(21_000)
})

test('a flood leaves the old tree on show, and is made up for by a new scan', async () => {
  const { source, call } = createTestWindow()
  call('SET before 1')
  const index = indexOf(source)
  await exactNames(index)

  const name = 'k'.repeat(2 ** 20)
  for (let written = 0; written <= backlogLimitBytes; written += name.length) {
    call(['SET', name, 1])
    call(['DEL', name])
  }
  call('RENAME before after')
  expect([index.state, namesIn(index.tree)]).toEqual(['behind', ['before']])
  await expect(index.readExact(async () => {})).rejects.toThrow('still being counted')

  await vi.waitFor(() => expect(index.state).toBe('exact'), { timeout: 20_000 })
  expect(namesIn(index.tree)).toEqual(['after'])
})
