import type { WireReply } from './wire-reply'

interface Occasion {
  words: string[]
  /** Asks Keyglass, just after the command ran. */
  ask(...words: string[]): WireReply
}

/** Reduces a reply to what both servers must agree on. Errors are always compared whole. */
export type Property = (reply: WireReply, occasion: Occasion) => unknown

export function itemsOf(reply: WireReply): WireReply[] {
  return typeof reply === 'string' ? [reply] : reply.slice(1)
}

/** The same items in any order, `width` at a time. */
export function unordered(width = 1): Property {
  return (reply) => {
    if (typeof reply === 'string') return reply
    const groups = itemsOf(reply).flatMap((_, i, items) =>
      i % width ? [] : JSON.stringify(items.slice(i, i + width)),
    )
    return [reply[0], ...groups.sort()]
  }
}

/** The same types in the same nesting, whatever they hold. */
export const sameShape: Property = function shape(reply: WireReply): unknown {
  return typeof reply === 'string' ? reply[0] : [reply[0], ...itemsOf(reply).map(shape)]
}

/** A scan that ended in one call has the same items; cursors differ, so a part can only look alike. */
export function scanPage(width: (words: string[]) => number = () => 1): Property {
  return (reply, occasion) => {
    const [cursor, items] = itemsOf(reply)
    const count = occasion.words.findLastIndex((word) => word.toUpperCase() === 'COUNT')
    const start = occasion.words[occasion.words[0]!.toUpperCase() === 'SCAN' ? 1 : 2]
    const isWhole = start === '0' && Number(occasion.words[count + 1]) >= 10_000
    return isWhole ? [cursor, unordered(width(occasion.words))(items!, occasion)] : [cursor![0], items![0]]
  }
}

/** As many picks, all of them in the reply to `pool`, and repeated only where `mayRepeat` allows. */
export function randomPicks(
  pool: (words: string[]) => string[],
  {
    width = () => 1,
    mayRepeat = () => false,
  }: { width?(words: string[]): number; mayRepeat?(words: string[]): boolean } = {},
): Property {
  // Doubles are bulk strings to the RESP2 client that reads the pool.
  const leaves = (reply: WireReply): string[] =>
    typeof reply === 'string'
      ? reply.endsWith('_') && reply[0] !== '$'
        ? []
        : [reply.slice(1)]
      : itemsOf(reply).flatMap(leaves)
  return (reply, occasion) => {
    const { words, ask } = occasion
    const group = (items: string[]) =>
      items.flatMap((_, i) => (i % width(words) ? [] : JSON.stringify(items.slice(i, i + width(words)))))
    const picks = group(leaves(reply))
    const known = new Set(group(leaves(ask(...pool(words)))))
    return {
      shape: sameShape(reply, occasion),
      strangers: picks.filter((pick) => !known.has(pick)),
      repeats: mayRepeat(words) ? 0 : picks.length - new Set(picks).size,
    }
  }
}

/** Only a hash table has an order of its own: in any other encoding, the key's reply is compared whole. */
export function unorderedInTable(property: Property): Property {
  return (reply, occasion) =>
    occasion.ask('OBJECT', 'ENCODING', occasion.words[1]!) === '$hashtable'
      ? property(reply, occasion)
      : reply
}
