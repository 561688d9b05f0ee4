/** Uniform in [0, 1), like `Math.random`. */
export type Random = () => number

/** A Weyl sequence through an integer mixer: repeatable, and good enough for tests and sample data. */
export function seededRandom(seed: number): Random {
  let state = seed | 0
  return () => {
    state = (state + 0x9e3779b9) | 0
    let mixed = Math.imul(state ^ (state >>> 16), 0x21f0aaad)
    mixed = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97)
    return ((mixed ^ (mixed >>> 15)) >>> 0) / 2 ** 32
  }
}

export function randomBelow(random: Random, limit: number): number {
  return Math.floor(random() * limit)
}

/** `count` different items, each choice equally likely. Reorders `items`. */
export function sample<Item>(random: Random, items: Item[], count: number): Item[] {
  for (let i = 0; i < Math.min(count, items.length); i++) {
    const chosen = i + randomBelow(random, items.length - i)
    ;[items[i], items[chosen]] = [items[chosen]!, items[i]!]
  }
  return items.slice(0, count)
}
