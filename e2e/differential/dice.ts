import { randomBelow, type Random } from '../../engine/base/random'
import type { Words } from '../../engine/testing/wire-client'

type Word = Words[number]

const EDGE_INTEGERS = [7, 12, 15, 23, 31, 32, 53, 63].flatMap((bits) => {
  const edge = 2n ** BigInt(bits)
  return [edge - 1n, edge, -edge, -edge - 1n]
})
const LOOKALIKES = ['', ' ', '01', '-0', '+1', '1 ', ' 1', '1.0', '\0', 'a\r\nb', '\xfe\xff', 'A', 'é']

/** Seeded choices, leaning to the edges where encodings and parsers change their minds. */
export class Dice {
  constructor(readonly random: Random) {}

  chance(probability: number): boolean {
    return this.random() < probability
  }

  /** Both ends included. */
  between(min: number, max: number): number {
    return min + randomBelow(this.random, max - min + 1)
  }

  pick<Item>(...items: Item[]): Item {
    return items[randomBelow(this.random, items.length)]!
  }

  /** One of the options, or half of the time none: spread it into a command. */
  maybe(...options: (Word | Words)[]): Words {
    return this.chance(0.5) ? [] : [this.pick(...options)].flat()
  }

  repeat(min: number, max: number, make: () => Word | Words): Words {
    return Array.from({ length: this.between(min, max) }, make).flat()
  }

  /** Mostly one of a few names, so that commands meet; sometimes a key of another type, or of none. */
  key(): string {
    if (this.chance(0.06)) return this.pick('other', 'missing')
    return this.pick('a', 'a', 'a', 'b', 'b', 'c', 'd\xfe')
  }

  /** Not always one that fits 64 bits. */
  integer(): Word {
    return this.chance(0.8) ? this.between(-20, 20) : this.pick(...EDGE_INTEGERS)
  }

  /** A position in a short collection, from either end. */
  index(): Word {
    return this.chance(0.95) ? this.between(-12, 12) : this.integer()
  }

  /** A value, member or field: mostly from a small pool, sometimes a number, odd, or long. */
  text(): string {
    const roll = this.random()
    if (roll < 0.55) return `m${this.between(0, 15)}`
    if (roll < 0.85) return String(this.integer())
    if (roll < 0.95) return this.pick(...LOOKALIKES)
    return this.pick('x', 'y').repeat(this.pick(30, 44, 45, 63, 64, 65, 200))
  }

  glob(): string {
    return this.repeat(0, 4, () =>
      this.pick('*', '*', '?', 'm', 'a', '1', '[0-5]', '[^a]', '[b-a', '\\', '\\*', ']', '[]', '[a-\xff]'),
    ).join('')
  }
}
