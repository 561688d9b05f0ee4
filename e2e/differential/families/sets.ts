import type { Dice } from '../dice'
import type { Family } from '../family'

/** The keys `b` and `c` get mostly integers, so that intsets live long enough to be tried. */
const add = (dice: Dice) => {
  const key = dice.key()
  const member = () =>
    ['b', 'c'].includes(key) && dice.chance(0.995)
      ? dice.between(-20, 20) * dice.pick(1, 1, 1, 3000, 2 ** 33)
      : dice.text()
  if (dice.chance(0.03))
    return ['SADD', key, ...Array.from({ length: dice.pick(100, 129, 500, 513) }, (_, index) => index)]
  return ['SADD', key, ...dice.repeat(1, 6, member)]
}
const keys = (dice: Dice) => dice.repeat(1, 4, () => dice.key())

export const family: Family = {
  setUp: (dice) => [
    // With a lower intset limit, the encoding of a union would depend on Redis's hash order.
    [
      'CONFIG',
      'SET',
      'set-max-intset-entries',
      ...dice.pick([512, 128], [512, 128], [4, 0], [12, 8]).toSpliced(1, 0, 'set-max-listpack-entries'),
    ],
    ['CONFIG', 'SET', 'set-max-listpack-value', dice.pick(64, 64, 5)],
    ['SET', 'other', 'x'],
  ],
  probe: (key) => [['SMEMBERS', key]],
  steps: [
    add,
    add,
    add,
    (dice) => [dice.pick('SREM', 'SMISMEMBER'), dice.key(), ...dice.repeat(1, 5, () => dice.text())],
    (dice) => dice.pick(['SCARD', dice.key()], ['SISMEMBER', dice.key(), dice.text()]),
    (dice) => ['SMOVE', dice.key(), dice.key(), dice.text()],
    (dice) => ['SSCAN', dice.key(), 0, ...dice.maybe(['MATCH', dice.glob()]), 'COUNT', 10_000],
    (dice) => ['SRANDMEMBER', dice.key(), ...dice.maybe(dice.between(-20, 20), 1000)],
    (dice) => [
      ['DEL', 'copy'],
      ['COPY', dice.key(), 'copy'],
      ['COPY', 'copy', 'before', 'REPLACE'],
      ['SPOP', 'copy', ...dice.maybe(dice.between(-1, 12), 1000)],
      ['SCARD', 'copy'],
      ['SDIFF', 'copy', 'before'],
    ],
    (dice) => [dice.pick('SINTER', 'SUNION', 'SDIFF'), ...keys(dice)],
    (dice) => [dice.pick('SINTERSTORE', 'SUNIONSTORE', 'SDIFFSTORE'), dice.key(), ...keys(dice)],
    (dice) => {
      const operands = keys(dice)
      return ['SINTERCARD', operands.length, ...operands, ...dice.maybe(['LIMIT', dice.between(-1, 4)])]
    },
    (dice) =>
      dice.pick(
        ['DEL', dice.key()],
        ['RENAME', dice.key(), dice.key()],
        ['COPY', dice.key(), dice.key(), 'REPLACE'],
      ),
  ],
}
