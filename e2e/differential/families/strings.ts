import type { Dice } from '../dice'
import type { Family } from '../family'

const expiry = (dice: Dice) =>
  dice.pick(
    ['EX', dice.between(-1, 50)],
    ['PX', dice.pick(1, 30, 90_000, dice.integer())],
    ['EXAT', dice.pick(1, 4_000_000_000, dice.integer())],
    ['PXAT', dice.pick(1, 4_000_000_000_123, dice.integer())],
  )
const pairs = (dice: Dice) => dice.repeat(1, 3, () => [dice.key(), dice.text()])

export const family: Family = {
  setUp: () => [['SET', 'other', 'x']],
  probe: (key) => [['GET', key]],
  steps: [
    (dice) => ['SET', dice.key(), dice.text()],
    (dice) => [
      'SET',
      dice.key(),
      dice.text(),
      ...dice.repeat(0, 3, () => dice.pick<unknown>('NX', 'XX', 'GET', 'KEEPTTL', expiry(dice))),
    ],
    (dice) => [dice.pick('SETNX', 'GETSET', 'APPEND'), dice.key(), dice.text()],
    (dice) => [dice.pick('SETEX', 'PSETEX'), dice.key(), dice.integer(), dice.text()],
    (dice) => [dice.pick('GET', 'GETDEL', 'STRLEN', 'INCR', 'DECR'), dice.key()],
    (dice) => [dice.pick('INCRBY', 'DECRBY'), dice.key(), dice.integer()],
    (dice) => [dice.pick('MSET', 'MSETNX'), ...pairs(dice)],
    (dice) => ['MGET', ...dice.repeat(1, 4, () => dice.key())],
    (dice) => [dice.pick('GETRANGE', 'SUBSTR'), dice.key(), dice.index(), dice.index()],
    (dice) => ['SETRANGE', dice.key(), dice.pick(dice.between(-1, 60), 2 ** 29 + 1), dice.text()],
  ],
}
