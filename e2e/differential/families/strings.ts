import type { Words } from '../../../engine/testing/wire-client'
import type { Dice } from '../dice'
import type { Family } from '../family'
import { longDouble } from '../floats'

/** What Redis's DIGEST gives for `x`. */
const DIGEST_OF_X = 'eaf06c6480b2cd11'
/** XXH3 takes another path on each side of these lengths. */
const DIGEST_EDGES = [0, 3, 8, 16, 32, 64, 96, 128, 240, 256, 1024, 2048]

const expiry = (dice: Dice) =>
  dice.pick(
    ['EX', dice.between(-1, 50)],
    ['PX', dice.pick(1, 30, 90_000, dice.integer())],
    ['EXAT', dice.pick(1, 4_000_000_000, dice.integer())],
    ['PXAT', dice.pick(1, 4_000_000_000_123, dice.integer())],
  )
const pairs = (dice: Dice) => dice.repeat(1, 3, () => [dice.key(), dice.text()])
const options = (dice: Dice, most: number, ...choices: (string | Words)[]) =>
  dice.repeat(0, most, () => dice.pick(...choices))
const often = (dice: Dice) => (dice.chance(0.7) ? 'x' : dice.text())
const byValue = (dice: Dice) => [dice.pick('IFEQ', 'IFNE'), often(dice)]
const byDigest = (dice: Dice) => [
  dice.pick('IFDEQ', 'IFDNE'),
  dice.pick(DIGEST_OF_X, DIGEST_OF_X.toUpperCase(), '0123456789abcdeg'),
]
const letters = (dice: Dice) => dice.repeat(0, 14, () => dice.pick('a', 'b', 'c', 'abc')).join('')

function increx(dice: Dice, key: string, by: Words, bound: () => Words[number]): Words {
  const groups = [
    by,
    dice.maybe('SATURATE'),
    dice.chance(0.3) ? ['LBOUND', bound()] : [],
    dice.chance(0.3) ? ['UBOUND', bound()] : [],
    dice.maybe(expiry(dice), expiry(dice), 'PERSIST', [...expiry(dice), 'ENX']),
  ]
  const first = dice.between(0, groups.length - 1)
  return ['INCREX', key, ...groups.slice(first).flat(), ...groups.slice(0, first).flat()]
}

export const family: Family = {
  setUp: () => [['HSET', 'other', 'x', 'x']],
  probe: (key) => [
    ['GET', key],
    ['OBJECT', 'ENCODING', 'float'],
    ['PEXPIRETIME', 'count'],
    ['HSET', 'other', 'x', 'x'],
  ],
  steps: [
    (dice) => ['SET', dice.key(), dice.pick(dice.text(), often(dice))],
    (dice) => [
      'SET',
      dice.key(),
      often(dice),
      ...options(dice, 3, 'NX', 'XX', 'GET', 'KEEPTTL', expiry(dice), byValue(dice)),
    ],
    (dice) => [
      'SET',
      dice.key(),
      often(dice),
      ...dice.pick(byValue, byDigest)(dice),
      ...dice.maybe(expiry(dice)),
    ],
    // Never garbled: with GET and a malformed digest, Redis sends two replies.
    (dice) => [['SET', dice.key(), often(dice), ...byDigest(dice), 'GET']],
    (dice) => ['DELEX', dice.key(), ...dice.pick([], byValue(dice), byDigest(dice))],
    (dice) => [dice.pick('SETNX', 'GETSET', 'APPEND'), dice.key(), dice.text()],
    (dice) => [dice.pick('SETEX', 'PSETEX'), dice.key(), dice.integer(), dice.text()],
    (dice) => [dice.pick('GET', 'GETDEL', 'STRLEN', 'DIGEST'), dice.key()],
    (dice) => ['GETEX', dice.key(), ...options(dice, 2, 'PERSIST', expiry(dice), expiry(dice))],
    (dice) => [dice.pick('INCR', 'DECR'), dice.pick('count', dice.key())],
    (dice) => [dice.pick('INCRBY', 'DECRBY'), dice.pick('count', dice.key()), dice.integer()],
    (dice) => ['INCRBYFLOAT', dice.pick('float', dice.key()), longDouble(dice)],
    (dice) => [
      ['SET', 'float', longDouble(dice)],
      ['INCRBYFLOAT', 'float', longDouble(dice)],
    ],
    (dice) =>
      increx(dice, dice.pick('count', 'count', dice.key()), dice.maybe(['BYINT', dice.integer()]), () =>
        dice.integer(),
      ),
    (dice) =>
      increx(dice, dice.pick('float', 'float', dice.key()), ['BYFLOAT', longDouble(dice)], () =>
        longDouble(dice),
      ),
    (dice) => [dice.pick('MSET', 'MSETNX'), ...pairs(dice)],
    (dice) => {
      const words = pairs(dice)
      return ['MSETEX', words.length / 2, ...words, ...options(dice, 2, 'NX', 'XX', 'KEEPTTL', expiry(dice))]
    },
    (dice) => ['MGET', ...dice.repeat(1, 4, () => dice.key())],
    (dice) => [dice.pick('GETRANGE', 'SUBSTR'), dice.key(), dice.index(), dice.index()],
    (dice) => ['SETRANGE', dice.key(), dice.pick(dice.between(-1, 60), 2 ** 29 + 1), dice.text()],
    (dice) => ['MSET', 'left', letters(dice), 'right', letters(dice)],
    (dice) => [
      'LCS',
      ...dice.pick(['left', 'right'], ['right', 'left'], [dice.key(), dice.key()]),
      ...options(dice, 3, 'LEN', 'IDX', 'IDX', 'WITHMATCHLEN', ['MINMATCHLEN', dice.between(-1, 4)]),
    ],
    (dice) => {
      const length = dice.pick(...DIGEST_EDGES) + dice.pick(0, 1, dice.between(0, 70))
      const text = dice.repeat(length, length, () => String.fromCharCode(dice.between(0, 255))).join('')
      return [
        ['SET', 'random', text],
        ['DIGEST', 'random'],
      ]
    },
  ],
}
