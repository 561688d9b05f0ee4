import { expect, test } from 'vitest'
import { randomBelow, seededRandom } from '../base/random'
import { createTestStore } from '../testing/test-store'
import { commandTable } from '.'
import type { SyntaxNode } from './table/syntax'

const SET_UP = [
  'SET string 10',
  'RPUSH list a 1 2',
  'SADD set a 1 2',
  'HSET hash a 1',
  'HEXPIRE hash 100 FIELDS 1 a',
  'GEOADD zset 1 1 a 2 2 1',
  'PFADD counter a',
  'XADD stream 1-1 a 1',
  'XGROUP CREATE stream a 0',
  'XREADGROUP GROUP a a STREAMS stream >',
]
const KEYS = ['string', 'list', 'set', 'hash', 'zset', 'counter', 'stream', 'new']
const VALUES = [
  'a',
  '0',
  '1',
  '1',
  '2',
  '-1',
  '1-1',
  '',
  '-',
  '+',
  '*',
  '>',
  '$',
  '(1',
  '[a',
  '1.5',
  'inf',
  'nan',
  'u8',
  '\xff\0',
]
const EXTREMES = [
  '9223372036854775807',
  '-9223372036854775808',
  '18446744073709551615',
  '4294967296',
  '1e308',
]

/** These would change how the commands after them are taken. */
const isPlain = ({ group, name }) =>
  !['connection', 'transactions', 'pubsub'].includes(group) && !/^(config|debug|monitor)/.test(name)

// The test store fails the test if a handler crashes or a byte leaks.
test('every command answers arguments made up from its own syntax', () => {
  const random = seededRandom(Number(process.env.KEYGLASS_SEED ?? 6379))
  const pick = (items) => items[randomBelow(random, items.length)]
  const spell = (node: SyntaxNode): string[] => {
    const times = node.optional && random() < 0.6 ? 0 : node.repeats && random() < 0.3 ? 2 : 1
    return Array.from({ length: times }, () => {
      if (node.kind === 'token') return node.name
      if (node.kind !== 'value')
        return node.kind === 'choice' ? spell(pick(node.parts)) : node.parts.flatMap(spell)
      if (/^(key|source|dest)/.test(node.name)) return pick(KEYS)
      return /^num/.test(node.name) && random() < 0.8 ? '1' : pick(random() < 0.15 ? EXTREMES : VALUES)
    }).flat()
  }
  const { call } = createTestStore()
  let accepted = 0
  for (const command of commandTable.withSubcommands.filter(isPlain)) {
    for (let round = 0; round < (command.parameters.length > 0 ? 80 : 1); round++) {
      if (round % 10 === 0) for (const line of ['FLUSHALL', ...SET_UP]) call(line)
      const words = [...command.name.split('|'), ...command.parameters.flatMap(spell)]
      const error = call(words)?.error
      if (error?.includes('internal error')) expect.fail(`${words.join(' ')}: ${error}`)
      if (!error) accepted++
    }
  }
  expect(accepted).toBeGreaterThan(3000)
})
