import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes, DEEPEST_FOLDER } from '../../../../engine'
import { FolderTree } from './folder-tree'
import { VisibleRows } from './visible-rows'

const name = fc.string({ unit: fc.constantFrom('a', 'b', '\xfe', ':', ':'), maxLength: 5 })
const toBytes = (text) => Buffer.from(text, 'latin1')
const toText = (bytes) => Buffer.from(bytes).toString('latin1')

/** The slow and obvious way to lay out the tree. */
function expectedRows(keys, open, parent = '', level = 1) {
  const rests = keys.filter((key) => key.startsWith(parent)).map((key) => key.slice(parent.length))
  const folders = [...new Set(rests.filter((rest) => rest.includes(':')).map((rest) => rest.split(':')[0]))]
  const children = [
    ...folders.sort().map((folder) => ({ kind: 'folder', path: `${parent}${folder}:` })),
    ...rests
      .filter((rest) => !rest.includes(':'))
      .sort()
      .map((rest) => ({ kind: 'key', path: parent + rest })),
  ]
  return children.flatMap((child, nth) => {
    const row = { ...child, level, nameStart: parent.length, position: nth + 1, siblings: children.length }
    if (child.kind === 'key') return [row]
    const count = keys.filter((key) => key.startsWith(child.path)).length
    const isOpen = open.includes(child.path)
    const below = isOpen ? expectedRows(keys, open, child.path, level + 1) : []
    return [{ ...row, keys: count, open: isOpen }, ...below]
  })
}

const scene = fc
  .record({
    steps: fc.array(fc.tuple(name, fc.constantFrom(true, true, false)), { maxLength: 120, size: 'max' }),
    open: fc.array(
      name.map((text) => `${text.slice(0, 3)}:`),
      { maxLength: 30, size: 'max' },
    ),
  })
  .map(({ steps, open }) => {
    const tree = new FolderTree(Bytes.of(':'))
    const keys = new Set<string>()
    for (const [key, present] of steps) {
      expect(present ? tree.add(Bytes.of(key)) : tree.remove(Bytes.of(key))).toBe(keys.has(key) !== present)
      if (present) keys.add(key)
      else keys.delete(key)
    }
    const visible = new VisibleRows(tree, open.map(toBytes))
    return { tree, keys: [...keys], visible, expected: expectedRows([...keys], open) }
  })

test('any page holds the rows that splitting and sorting all names gives', () => {
  fc.assert(
    fc.property(scene, fc.nat(20), fc.nat(80), ({ visible, expected }, start, count) => {
      expect(visible.total).toBe(expected.length)
      const rows = visible.slice(start, count).map((row) => ({ ...row, path: toText(row.path) }))
      expect(rows).toEqual(expected.slice(start, start + count))
    }),
  )
})

test('a row is found by its path, and no other key is', () => {
  fc.assert(
    fc.property(scene, name, ({ visible, expected }, other) => {
      const found = expected.map(({ kind, path }) => visible.locate({ kind, path: toBytes(path) }))
      expect(found).toEqual(expected.map((_, index) => ({ index, exact: true })))
      const shown = expected.some(({ kind, path }) => kind === 'key' && path === other)
      expect(visible.locate({ kind: 'key', path: toBytes(other) })?.exact ?? false).toBe(shown)
    }),
  )
})

test('type-ahead finds the next row whose name starts so, and wraps round', () => {
  const prefix = fc.constantFrom('a', 'b', 'ab', '\xfe', 'z')
  fc.assert(
    fc.property(scene, prefix, fc.nat(40), ({ visible, expected }, prefix, from) => {
      const matches = expected.flatMap((row, index) =>
        row.path.startsWith(prefix, row.nameStart) ? [index] : [],
      )
      expect(visible.seek(Bytes.of(prefix), from)).toBe(
        matches.find((at) => at >= from) ?? matches[0] ?? null,
      )
    }),
  )
})

test('the keys under a folder are those whose names start with its path', () => {
  const folder = fc.constantFrom('', ':', 'a:', 'a::', 'b:a:')
  fc.assert(
    fc.property(scene, folder, ({ tree, keys }, folder) => {
      const under = [...tree.pathsUnder('key', Bytes.of(folder))].map(toText)
      expect(under.sort()).toEqual(keys.filter((key) => key.startsWith(folder)).sort())
    }),
  )
})

test('a name made of colons nests only so deep, and leaves no folder behind', () => {
  const tree = new FolderTree(Bytes.of(':'))
  const key = ':'.repeat(100_000)
  tree.add(Bytes.of(key))
  expect([...tree.pathsUnder('folder', Bytes.empty)]).toHaveLength(DEEPEST_FOLDER)
  expect([...tree.pathsUnder('key', Bytes.empty)].map(toText)).toEqual([key])
  tree.remove(Bytes.of(key))
  expect([...tree.pathsUnder('folder', Bytes.empty)]).toEqual([])
})

test('any separator splits names as String.split does, and none makes no folders', () => {
  const separator = fc.constantFrom('::', 'ab', ':a:', '\xfe', '')
  fc.assert(
    fc.property(fc.uniqueArray(name), separator, name, (keys, separator, prefix) => {
      const tree = new FolderTree(Bytes.of(separator))
      for (const key of keys) tree.add(Bytes.of(key))
      const foldersOf = (key) =>
        (separator ? key.split(separator) : [key])
          .slice(0, -1)
          .map((_, depth, parts) => parts.slice(0, depth + 1).join(separator) + separator)
      const under = (kind, path) => [...tree.pathsUnder(kind, Bytes.of(path))].map(toText).sort()
      const startingWith = (path) => keys.filter((key) => key.startsWith(path)).sort()
      expect(under('folder', '')).toEqual([...new Set(keys.flatMap(foldersOf))].sort())
      for (const key of keys)
        expect(tree.foldersAbove('key', Bytes.of(key)).map(toText)).toEqual(foldersOf(key))
      for (const path of separator.length > 1 ? under('folder', '') : [prefix]) {
        expect(under('key', path)).toEqual(startingWith(path))
      }
    }),
  )
})
