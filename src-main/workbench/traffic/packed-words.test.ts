import fc from 'fast-check'
import { expect, test } from 'vitest'
import { wrapBytes } from '../wrap-bytes'
import { PackedWords } from './packed-words'

test('each filling gives back the starts of its own words, whatever was there before', () => {
  const words = fc.array(fc.uint8Array({ maxLength: 150, size: 'max' }))
  fc.assert(
    fc.property(fc.array(words, { maxLength: 4 }), (fillings) => {
      const packed = new PackedWords()
      for (const filling of fillings) {
        packed.clear()
        for (const word of filling) packed.add(wrapBytes(word), 100)
        expect(packed.all.map(String)).toEqual(filling.map((word) => wrapBytes(word).excerpt(100)))
      }
    }),
  )
})
