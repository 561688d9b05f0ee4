import type { Dice } from '../dice'
import type { Family } from '../family'

const digits = (dice: Dice, most: number, alphabet = '00123456789') =>
  dice.repeat(0, most, () => dice.pick(...alphabet)).join('')
const sign = (dice: Dice) => dice.pick('', '', '-', '+')
const exponent = (dice: Dice, edges: number[]) => dice.pick(...edges) + dice.between(-25, 25)
const hex = (dice: Dice, most: number) => digits(dice, most, '0000188aF')

const spellings = [
  (dice: Dice) => `${dice.random() + dice.random() / 2 ** 32}`,
  (dice: Dice) => `${dice.between(1, 999_999)}e${dice.between(-12, 24)}`,
  (dice: Dice) => `${digits(dice, 22)}.${digits(dice, 12)}`,
  (dice: Dice) => `${digits(dice, 14)}.${digits(dice, 14)}E${exponent(dice, [0, 0, -320, 300])}`,
  (dice: Dice) => `0x1.${hex(dice, 13)}p${dice.between(-1074, 1023)}`,
  (dice: Dice) => `0X${hex(dice, 4)}.${hex(dice, 18)}P${exponent(dice, [0, -1074, 1024])}`,
  (dice: Dice) =>
    dice.repeat(0, 4, () => dice.pick(...'01.e+-( \t\0p', '0x', 'inf', 'inity', 'nan', '400')).join(''),
]
const double = (dice: Dice) => sign(dice) + dice.pick(...spellings)(dice)

/** How doubles are read and printed, seen through the scores of both encodings. */
export const family: Family = {
  setUp: () => [
    ['ZADD', 'skiplist', 0, 'x'.repeat(65)],
    ['ZADD', 'bounds', '-inf', 'a', -1, 'b', 0, 'c', 1, 'd', 1e20, 'e', 'inf', 'f'],
  ],
  probe: () => [],
  steps: [
    (dice) => [
      ['ZADD', 'listpack', double(dice), 'm'],
      ['ZPOPMIN', 'listpack'],
    ],
    (dice) => [
      ['ZADD', 'skiplist', double(dice), 'm'],
      ['ZSCORE', 'skiplist', 'm'],
      ['ZSCAN', 'skiplist', 0, 'MATCH', 'm', 'COUNT', 10_000],
    ],
    (dice) => [['ZCOUNT', 'bounds', dice.pick('', '(') + double(dice), 'inf']],
    (dice) => [['GEOADD', 'geo', double(dice), 90, 'm']],
  ],
}
