import type { Dice } from '../dice'
import type { Family } from '../family'

const element = (dice: Dice) =>
  dice.chance(0.96) ? dice.text() : 'z'.repeat(dice.pick(1500, 4000, 4200, 8150, 9000))
const end = (dice: Dice) => dice.pick('LEFT', 'RIGHT')
const timeout = (dice: Dice) => dice.pick(0, 1, '0.01', -1, '1e300')
const counted = (dice: Dice) => {
  const keys = dice.repeat(1, 3, () => dice.key())
  return [keys.length, ...keys, end(dice), ...dice.maybe(['COUNT', dice.between(0, 5)])]
}
const push = (dice: Dice) => [
  dice.pick('LPUSH', 'RPUSH', 'LPUSH', 'RPUSH', 'LPUSHX', 'RPUSHX'),
  dice.key(),
  ...dice.repeat(1, 6, () => element(dice)),
]

export const family: Family = {
  setUp: (dice) => [
    [
      'CONFIG',
      'SET',
      'list-max-listpack-size',
      dice.pick(-2, -1, 0, 3, 4, 8, 128),
      'list-compress-depth',
      dice.pick(0, 0, 1, 2),
    ],
    ['SET', 'other', 'x'],
  ],
  probe: (key) => [['LRANGE', key, 0, -1]],
  steps: [
    push,
    push,
    push,
    (dice) => [dice.pick('LPOP', 'RPOP'), dice.key(), ...dice.maybe(dice.between(-1, 4))],
    (dice) => [dice.pick('BLPOP', 'BRPOP'), ...dice.repeat(1, 3, () => dice.key()), timeout(dice)],
    (dice) => dice.pick(['LMPOP', ...counted(dice)], ['BLMPOP', timeout(dice), ...counted(dice)]),
    (dice) =>
      dice.pick(
        ['LMOVE', dice.key(), dice.key(), end(dice), end(dice)],
        ['RPOPLPUSH', dice.key(), dice.key()],
      ),
    (dice) =>
      dice.pick(
        ['BLMOVE', dice.key(), dice.key(), end(dice), end(dice), timeout(dice)],
        ['BRPOPLPUSH', dice.key(), dice.key(), timeout(dice)],
      ),
    (dice) => dice.pick(['LLEN', dice.key()], ['LINDEX', dice.key(), dice.index()]),
    (dice) => ['LRANGE', dice.key(), dice.index(), dice.index()],
    (dice) => [
      'LPOS',
      dice.key(),
      dice.text(),
      ...dice.repeat(0, 3, () => [dice.pick('RANK', 'COUNT', 'MAXLEN'), dice.pick(1, 2, dice.index())]),
    ],
    // Redis cuts LSET's index to 32 bits and so overwrites the wrong element; Keyglass refuses it.
    (dice) => ['LSET', dice.key(), dice.between(-12, 12), element(dice)],
    (dice) => ['LINSERT', dice.key(), dice.pick('BEFORE', 'AFTER'), dice.text(), element(dice)],
    (dice) => ['LREM', dice.key(), dice.pick(0, 1, -1, dice.integer()), dice.text()],
    (dice) =>
      dice.chance(0.4)
        ? ['LTRIM', dice.key(), dice.pick(0, 1, dice.index()), dice.pick(-2, dice.index())]
        : ['COPY', dice.key(), dice.key()],
  ],
}
