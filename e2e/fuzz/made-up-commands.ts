import { commandTable } from '../../engine/commands'
import type { Command } from '../../engine/commands/table/command'
import type { SyntaxNode } from '../../engine/commands/table/syntax'
import { SETTINGS } from '../../engine/server/settings/setting-definitions'
import type { Words } from '../../engine/testing/wire-client'
import type { Dice } from '../differential/dice'

type Word = Words[number]

/** How often each command is sent in each test. */
export const STEPS = Number(process.env.KEYGLASS_STEPS ?? 12)
/** A longer run gets longer to end. */
export const PATIENCE = { timeout: 120_000 + STEPS * 2000 }

/** Two of these take as long as they are told to, and the third is slow and has no arguments. */
export const COMMANDS = commandTable.withSubcommands.filter(
  ({ name }) => !['debug|sleep', 'debug|populate', 'pfselftest'].includes(name),
)

const LIBRARY = `#!lua name=a
redis.register_function('a', function(keys, args) return redis.call(args[1], keys[1], unpack(args, 2)) end)`

/** A key of each kind, by its name. */
export const SET_UP: Record<string, string[]> = {
  string: ['SET string "a 1 2" EX 100'],
  integer: ['SET integer 10'],
  list: ['RPUSH list a 1 2 a m1 300 -70000'],
  set: ['SADD set a 1 2 m1'],
  intset: ['SADD intset 1 2 70000'],
  hash: ['HSET hash a 1 1 a m1 1.5', 'HEXPIRE hash 100 FIELDS 1 a'],
  zset: ['ZADD zset 1 a 1 1 2 m1 -inf 2'],
  geo: ['GEOADD geo 1 1 a 2 2 1 -179.9 85 m1'],
  counter: ['PFADD counter a 1 2'],
  stream: [
    'XADD stream 1-1 a 1',
    'XADD stream 1-2 a 1 m1 2',
    'XADD stream 2-0 a 1',
    'XGROUP CREATE stream a 0',
    'XREADGROUP GROUP a a COUNT 2 STREAMS stream >',
  ],
}

const KEYS_BY_GROUP = {
  string: ['string', 'integer'],
  bitmap: ['string', 'integer'],
  set: ['set', 'intset'],
  'sorted-set': ['zset', 'geo', 'set'],
  hyperloglog: ['counter'],
}

const words = (line: string) => line.split(' ')
const EDGES = [
  ...[8, 16, 31, 32, 53, 63, 64].flatMap((bits) => [-1n, 0n].map((by) => 2n ** BigInt(bits) + by)),
  ...words('-2147483649 -9223372036854775807 -9223372036854775808 -9223372036854775809 4611686018427387904'),
  ...words(
    '1e308 -1e308 1e-320 1e400 1e4932 0x10 -0 inf -inf nan (inf ( [ - + * > $ ~ = #1 #4294967296 i64 u63',
  ),
  ...words(
    '0-0 1-* 18446744073709551615-18446744073709551615 18446744073709551615-* (0-0 *->a # \xff\0 \r\n',
  ),
  ...words('constructor __proto__ toString'),
  '',
  'x'.repeat(9000),
  '9'.repeat(400),
]

/** What an argument of this name would usually be. A name that is not here gets a small number or a member. */
const USUAL: [RegExp, Word[]][] = [
  [/^num/, [1, 1, 1, 2]],
  [/^(group|consumer|function|library-name)$/, ['a']],
  [/(^|-)(last)?id$/, words('1-1 1-2 2 0 3-* * > $')],
  [/^(min|max)$/, words('-inf +inf 1 (1 - + [a (m1')],
  [/^(start|end)$/, words('0 1 -1 - +')],
  [/^(member|field|element|pivot)$/, words('a 1 2 m1 m2')],
  [/^encoding$/, words('u8 i5 i64 u63 u1')],
  [/^unix-time/, [1, 1_893_456_100, 1_893_456_100_000]],
  [/pattern$/, words('* a* [a-z]* ? # hash->*')],
  [/^parameter$/, Object.keys(SETTINGS)],
  [/^(command|command-name)$/, commandTable.all.map(({ name }) => name)],
  [/^script$/, ['return {KEYS, ARGV}', 'return redis.pcall(unpack(ARGV))', 'return cjson.decode(ARGV[1])']],
  [/^function-code$/, [LIBRARY]],
  [/^protover$/, [2, 3]],
  [/^type$/, words('string list set zset hash stream')],
]

/** Words that follow the command's syntax, with a few of them at an edge or out of place. */
export function madeUp(command: Command, dice: Dice): Words {
  const valueOf = (name: string): Word => {
    if (/^(key|newkey|source|src|dest|dst)/.test(name) && name !== 'destination-db') {
      const fitting = KEYS_BY_GROUP[command.group] ?? (command.group in SET_UP ? [command.group] : undefined)
      return dice.pick(...(fitting && dice.chance(0.8) ? fitting : [...Object.keys(SET_UP), 'new']))
    }
    return dice.pick(
      ...(USUAL.find(([names]) => names.test(name))?.[1] ?? [0, 1, 1, 2, 3, 100, -1, 1.5, 'a']),
    )
  }
  const spell = (node: SyntaxNode): Words => {
    if (node.optional && dice.chance(0.6)) return []
    return dice.repeat(1, node.repeats && dice.chance(0.3) ? 4 : 1, () => {
      if (node.kind === 'token') return node.name
      if (node.kind === 'value') return dice.chance(0.12) ? dice.pick(...EDGES) : valueOf(node.name)
      return node.kind === 'choice' ? spell(dice.pick(...node.parts)) : node.parts.flatMap(spell)
    })
  }
  const spelled = [...command.name.split('|'), ...command.parameters.flatMap(spell)]
  return dice.chance(0.1) ? mutated(spelled, dice) : spelled
}

/** Mostly as it is, but sometimes from a script. */
export function delivered(command: Words, dice: Dice): Words {
  return dice.chance(0.1) ? ['EVAL', 'return redis.call(unpack(ARGV))', 0, ...command] : command
}

/** Leaves the command's name alone. */
export function mutated(command: Words, dice: Dice): Words {
  const at = dice.between(1, command.length)
  const word = dice.chance(0.8) ? dice.pick(...EDGES) : dice.pick(...command)
  return dice.pick(
    command.toSpliced(at, 1, word),
    command.toSpliced(at, 1, word),
    command.toSpliced(at, 0, word),
    command.toSpliced(at, 1),
  )
}
