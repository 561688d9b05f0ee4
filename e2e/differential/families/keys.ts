import type { Dice } from '../dice'
import type { Family } from '../family'

const keys = (dice: Dice) => dice.repeat(1, 3, () => dice.key())
const database = (dice: Dice) => dice.pick(0, 0, 0, 1, 1, 15, 16, dice.integer())
const conditions = (dice: Dice) => dice.repeat(0, 2, () => dice.pick('NX', 'XX', 'GT', 'LT'))
/** Far enough ahead never to pass: Redis counts a key that has expired until something meets it. */
const later = (dice: Dice) =>
  dice.pick(0, -1, 5e6, 5e6 + 499, 6e6 + 500, 4e12, 2n ** 53n + 1n, 2n ** 63n - 1n, -(2n ** 63n))

export const family: Family = {
  probe: (key) => [['TYPE', key], ['GET', key], ['DBSIZE']],
  steps: [
    (dice) => ['SET', dice.key(), dice.text()],
    (dice) => ['MSET', dice.key(), dice.text(), dice.text(), dice.text()],
    (dice) => ['APPEND', dice.key(), dice.text()],
    (dice) => [dice.pick('DEL', 'UNLINK', 'EXISTS', 'EXISTS', 'TOUCH', 'TOUCH'), ...keys(dice)],
    (dice) => [dice.pick('RENAME', 'RENAMENX'), dice.key(), dice.key()],
    (dice) => ['MOVE', dice.key(), database(dice)],
    (dice) => [
      'COPY',
      dice.key(),
      dice.key(),
      ...dice.maybe(['DB', database(dice)]),
      ...dice.maybe('REPLACE'),
    ],
    (dice) => [[dice.pick('EXPIRE', 'PEXPIRE'), dice.key(), later(dice), ...conditions(dice)]],
    (dice) => [dice.pick('EXPIREAT', 'PEXPIREAT'), dice.key(), later(dice), ...conditions(dice)],
    (dice) => [dice.pick('TTL', 'PTTL', 'EXPIRETIME', 'PEXPIRETIME', 'PERSIST'), dice.key()],
    (dice) => ['KEYS', dice.glob()],
    (dice) => [
      'SCAN',
      0,
      ...dice.maybe(['MATCH', dice.glob()]),
      ...dice.maybe(['TYPE', dice.pick('string', 'LIST', 'x')]),
      'COUNT',
      10_000,
    ],
    () => ['RANDOMKEY'],
    (dice) => ['OBJECT', dice.pick('ENCODING', 'IDLETIME', 'FREQ', 'REFCOUNT'), dice.key()],
    (dice) => ['MEMORY', 'USAGE', dice.key(), ...dice.maybe(['SAMPLES', dice.integer()])],
    (dice) => ['SELECT', database(dice)],
    (dice) => ['SWAPDB', database(dice), database(dice)],
    (dice) => (dice.chance(0.1) ? [dice.pick('FLUSHDB', 'FLUSHALL'), ...dice.maybe('SYNC')] : ['DBSIZE']),
  ],
}
