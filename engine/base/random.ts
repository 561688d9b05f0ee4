/** Uniform in [0, 1), like `Math.random`. */
export type Random = () => number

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
