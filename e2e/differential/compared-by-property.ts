import {
  itemsOf,
  randomPicks,
  sameShape,
  scanPage,
  unordered,
  unorderedInTable,
  type Property,
} from './properties'

/**
 * The only replies that are not compared byte for byte, by command or by command and subcommand.
 * Times are not among them: Keyglass's clock is set to the instant at which Redis ran each command.
 */
export const COMPARED_BY_PROPERTY: Record<string, Property> = {
  // Keys and connections
  KEYS: unordered(),
  SCAN: scanPage(),
  RANDOMKEY: randomPicks(() => ['KEYS', '*']),
  'MEMORY USAGE': sameShape,
  'OBJECT IDLETIME': sameShape,
  // Keyglass writes the oldest format that will do. e2e/snapshots checks that each side restores the other's.
  DUMP: sameShape,
  // A known difference: Redis 8.8 counts the key's length towards embstr's 44 bytes.
  'OBJECT ENCODING': (reply, { words, ask }) => {
    const length = Number(ask('STRLEN', words[2]!).slice(1))
    const dependsOnKey = length <= 44 && length + words[2]!.length > 40
    return dependsOnKey && reply === '$embstr' ? '$raw' : reply
  },
  'CONFIG GET': unordered(2),
  'CLIENT ID': sameShape,
  // The client's number differs, and Redis has a module built in.
  HELLO: (reply) => [
    reply[0],
    itemsOf(reply).filter((_, i, items) => !['$id', '$modules'].includes(items[i - 1] as string)),
  ],

  // Lists and SORT

  // Sets
  SMEMBERS: unordered(),
  SINTER: unordered(),
  SUNION: unordered(),
  SDIFF: unordered(),
  SSCAN: scanPage(),
  SRANDMEMBER: randomPicks((words) => ['SMEMBERS', words[1]!], {
    mayRepeat: (words) => Number(words[2]) < 0,
  }),
  SPOP: randomPicks(() => ['SMEMBERS', 'before']),

  // Hashes
  HGETALL: unorderedInTable(unordered(2)),
  HKEYS: unorderedInTable(unordered()),
  HVALS: unorderedInTable(unordered()),
  HSCAN: unorderedInTable(
    scanPage((words) => (words.slice(3).some((word) => /^novalues$/i.test(word)) ? 1 : 2)),
  ),
  HRANDFIELD: randomPicks((words) => [words[3] ? 'HGETALL' : 'HKEYS', words[1]!], {
    width: (words) => (words[3] ? 2 : 1),
    mayRepeat: (words) => Number(words[2]) < 0,
  }),

  // Sorted sets and GEO
  ZSCAN: scanPage(() => 2),
  ZRANDMEMBER: randomPicks((words) => ['ZRANGE', words[1]!, '0', '-1', ...words.slice(3)], {
    width: (words) => (words.length > 3 ? 2 : 1),
    mayRepeat: (words) => Number(words[2]) < 0,
  }),

  // Streams
  // The nodes are Redis's, but the index over them is no radix tree.
  'XINFO STREAM': (reply) => [
    reply[0],
    itemsOf(reply).filter((_, i, items) => items[i - 1] !== '$radix-tree-nodes'),
  ],

  // Bitmaps and HyperLogLog

  // Scripts
  'FUNCTION DUMP': sameShape,
  'FUNCTION LIST': (reply) => [
    reply[0],
    JSON.stringify(reply)
      .split(/[[\],]+/)
      .sort(),
  ],
}
