import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Bytes } from '../../../../engine'
import { FolderTree } from '../tree/folder-tree'
import { KeySelection } from './key-selection'

const name = fc.string({ unit: fc.constantFrom('a', '*', '\xfe', ':', ':'), maxLength: 4 })
const mark = fc.oneof(
  fc.record({ kind: fc.constant('key'), path: name, selected: fc.boolean() }),
  fc.record({
    kind: fc.constant('folder'),
    path: name.map((text) => text.slice(0, text.lastIndexOf(':') + 1)),
    selected: fc.boolean(),
  }),
)
const marks = fc.uniqueArray(mark, { selector: ({ kind, path }) => `${kind}/${path}` })

test('the nearest mark decides about a key, and the count is of exactly the keys that are in', () => {
  fc.assert(
    fc.property(
      fc.uniqueArray(name, { size: 'large' }),
      marks,
      fc.constantFrom(':', ''),
      (keys, marked, separator) => {
        const depthOf = ({ kind, path }) => path.length + Number(kind === 'key')
        const expected = keys.filter(
          (key) =>
            marked
              .filter(({ kind, path }) => (kind === 'key' ? key === path : key.startsWith(path)))
              .sort((a, b) => depthOf(b) - depthOf(a))[0]?.selected,
        )
        const tree = new FolderTree(Bytes.of(separator))
        for (const key of keys) tree.add(Bytes.of(key))
        const selection = new KeySelection(
          marked.map((each) => ({ ...each, path: Buffer.from(each.path, 'latin1') })),
        )
        expect(keys.filter((key) => selection.has(Bytes.of(key)))).toEqual(expected)
        expect(selection.countIn(tree)).toBe(expected.length)
        expect([...selection.keysIn(tree)].filter(Boolean).map(String).sort()).toEqual(expected.toSorted())
      },
    ),
  )
})
