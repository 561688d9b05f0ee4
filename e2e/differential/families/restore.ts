import { RdbType } from '../../../engine/persistence/format'
import {
  double,
  FAR_FUTURE,
  int64,
  intset,
  listpack,
  payloadOf,
  streamOf,
  ziplist,
} from '../../../engine/persistence/testing/files'
import type { Dice } from '../dice'
import type { Family } from '../family'

const sound = (dice: Dice) =>
  dice.pick(
    [RdbType.string, dice.text()],
    [RdbType.list, 2, dice.text(), dice.text()],
    [RdbType.listOfNodes, 2, 2, listpack(dice.text()), 2, listpack(dice.text())],
    [RdbType.listOfZiplists, 1, ziplist('a', 1)],
    [RdbType.set, 1, dice.text()],
    [RdbType.setListpack, listpack(dice.text())],
    [RdbType.intset, intset(1, 2, 70_000)],
    [RdbType.zset, 1, dice.text(), double(1.5)],
    [RdbType.zsetListpack, listpack(dice.text(), 2)],
    [RdbType.hash, 1, dice.text(), dice.text()],
    [RdbType.hashListpack, listpack(dice.text(), dice.text())],
    [RdbType.expiringHash, int64(FAR_FUTURE), 2, 0, 'f', dice.text(), 1, 'g', 'w'],
    [RdbType.streamV1, streamOf()],
  )

const unsound = (dice: Dice) =>
  dice.pick(
    [99, 'x'],
    [RdbType.set, 2, 'a', 'a'],
    [RdbType.list, 0],
    [RdbType.zset, 1, 'm', double(NaN)],
    [RdbType.list, 60, 'a'],
  )

function payload(dice: Dice): string {
  if (dice.chance(0.85)) return payloadOf(sound(dice), dice.pick(12, 14))
  return dice.pick(
    payloadOf(unsound(dice), 14),
    payloadOf(sound(dice), 15),
    payloadOf(sound(dice), 14).slice(1),
    'x',
  )
}

export const family: Family = {
  probe: (key) => [
    ['TYPE', key],
    ['GET', key],
    ['LRANGE', key, 0, -1],
    ['ZRANGE', key, 0, -1, 'WITHSCORES'],
    ['XRANGE', key, '-', '+'],
    ['HPEXPIRETIME', key, 'FIELDS', 2, 'f', 'g'],
  ],
  steps: [
    ...Array.from({ length: 4 }, () => (dice: Dice) => [
      'RESTORE',
      dice.key(),
      dice.pick(0, 0, 0, 5e6, 5e6, FAR_FUTURE, -1),
      payload(dice),
      ...dice.maybe('REPLACE'),
      ...dice.repeat(0, 2, () =>
        dice.maybe(
          'ABSTTL',
          'REPLACE',
          ['IDLETIME', dice.pick(0, 500, -1)],
          ['FREQ', dice.pick(0, 255, 256, -1)],
        ),
      ),
    ]),
    (dice) => ['DUMP', dice.key()],
    (dice) => ['DEL', dice.key()],
  ],
}
