import type { Dice } from '../dice'
import type { Family } from '../family'

const score = (dice: Dice) => {
  if (dice.chance(0.6)) return dice.between(-5, 5)
  if (dice.chance(0.6)) return dice.between(-50, 50) / dice.pick(2, 3, 10)
  return dice.pick('inf', '-inf', '+inf', '-0', '1e300', '1e-7', '0x10', dice.integer())
}
const scoreBound = (dice: Dice, unbounded: string) =>
  dice.chance(0.3) ? unbounded : `${dice.pick('', '(')}${dice.chance(0.95) ? score(dice) : dice.text()}`
const lexBound = (dice: Dice, unbounded: string) =>
  dice.chance(0.3) ? unbounded : dice.chance(0.1) ? dice.pick('-', '+') : dice.pick('[', '(') + dice.text()
const scores = (dice: Dice) => [scoreBound(dice, '-inf'), scoreBound(dice, '+inf')]
const names = (dice: Dice) => [lexBound(dice, '-'), lexBound(dice, '+')]
const limit = (dice: Dice) => dice.maybe(['LIMIT', dice.pick(0, 1, 3, dice.index()), dice.index()])
const keys = (dice: Dice) => dice.repeat(1, 3, () => dice.key())
const counted = (words: ReturnType<typeof keys>) => [words.length, ...words]
/** Ranges of names are defined only where all scores are equal, as they are in `lex`. */
const lexKey = (dice: Dice) => (dice.chance(0.95) ? 'lex' : dice.pick('text', 'nothing'))

const add = (dice: Dice) => [
  'ZADD',
  dice.key(),
  ...(dice.chance(0.01)
    ? Array.from({ length: dice.pick(120, 129) }, (_, index) => [score(dice), index]).flat()
    : dice.repeat(1, 6, () => [score(dice), dice.text()])),
]
const addOptions = (dice: Dice) => dice.repeat(0, 2, () => dice.pick('NX', 'XX', 'GT', 'LT', 'CH', 'CH'))

/** The source and everything after it, as ZRANGE and ZRANGESTORE take them. */
const range = (dice: Dice) =>
  dice.pick(
    [dice.key(), dice.index(), dice.index(), ...dice.maybe('REV')],
    [dice.key(), ...scores(dice), 'BYSCORE', ...limit(dice)],
    [dice.key(), ...scores(dice).reverse(), 'BYSCORE', 'REV', ...limit(dice)],
    [lexKey(dice), ...names(dice), 'BYLEX', ...limit(dice)],
    [lexKey(dice), ...names(dice).reverse(), 'REV', 'BYLEX', ...limit(dice)],
  )

const operands = (dice: Dice) => dice.repeat(1, 4, () => (dice.chance(0.2) ? 'plain' : dice.key()))
const weighted = (dice: Dice) => {
  const inputs = operands(dice)
  return [
    ...counted(inputs),
    ...dice.maybe(['WEIGHTS', ...inputs.map(() => score(dice))]),
    ...dice.maybe(['AGGREGATE', dice.pick('SUM', 'MIN', 'MAX', 'COUNT')]),
  ]
}

export const family: Family = {
  setUp: (dice) => [
    ['CONFIG', 'SET', 'zset-max-listpack-entries', dice.pick(128, 128, 0, 8)],
    ['CONFIG', 'SET', 'zset-max-listpack-value', dice.pick(64, 64, 300, 5)],
    ['MSET', 'other', 'x', 'text', 'x'],
    [
      'SADD',
      'plain',
      ...dice.repeat(
        1,
        20,
        dice.pick(
          () => dice.text(),
          () => dice.between(-20, 20),
        ),
      ),
    ],
  ],
  probe: (key) => [['ZRANGE', key, 0, -1, 'WITHSCORES']],
  steps: [
    add,
    add,
    add,
    add,
    add,
    (dice) => ['ZADD', dice.key(), ...addOptions(dice), ...add(dice).slice(2)],
    (dice) => ['ZADD', dice.key(), 'INCR', ...addOptions(dice), score(dice), dice.text()],
    (dice) => ['ZINCRBY', dice.key(), score(dice), dice.text()],
    (dice) => [['ZADD', 'lex', ...dice.repeat(1, 6, () => [0, dice.text()])]],
    (dice) => [dice.pick('ZREM', 'ZMSCORE'), dice.key(), ...dice.repeat(1, 4, () => dice.text())],
    (dice) => dice.pick(['ZCARD', dice.key()], ['ZSCORE', dice.key(), dice.text()]),
    (dice) => [dice.pick('ZRANK', 'ZREVRANK'), dice.key(), dice.text(), ...dice.maybe('WITHSCORE')],
    (dice) => ['ZRANGE', ...range(dice), ...dice.maybe('WITHSCORES')],
    (dice) => ['ZRANGESTORE', dice.key(), ...range(dice)],
    (dice) => [
      ...dice.pick(
        ['ZREVRANGE', dice.key(), dice.index(), dice.index()],
        ['ZRANGEBYSCORE', dice.key(), ...scores(dice), ...limit(dice)],
        ['ZREVRANGEBYSCORE', dice.key(), ...scores(dice).reverse(), ...limit(dice)],
      ),
      ...dice.maybe('WITHSCORES'),
    ],
    (dice) =>
      dice.pick(
        ['ZRANGEBYLEX', lexKey(dice), ...names(dice), ...limit(dice)],
        ['ZREVRANGEBYLEX', lexKey(dice), ...names(dice).reverse(), ...limit(dice)],
      ),
    (dice) => dice.pick(['ZCOUNT', dice.key(), ...scores(dice)], ['ZLEXCOUNT', lexKey(dice), ...names(dice)]),
    (dice) =>
      dice.pick(
        ['ZREMRANGEBYRANK', dice.key(), dice.index(), dice.index()],
        ['ZREMRANGEBYSCORE', dice.key(), ...scores(dice)],
        ['ZREMRANGEBYLEX', lexKey(dice), ...names(dice)],
      ),
    (dice) =>
      dice.pick(
        [dice.pick('ZPOPMIN', 'ZPOPMAX'), dice.key(), ...dice.maybe(dice.between(-1, 4), dice.integer())],
        [dice.pick('BZPOPMIN', 'BZPOPMAX'), ...keys(dice), dice.pick(0, 0.5)],
      ),
    (dice) => [
      ...dice.pick(['ZMPOP'], ['BZMPOP', dice.pick(0, 0.5)]),
      ...counted(keys(dice)),
      dice.pick('MIN', 'MAX'),
      ...dice.maybe(['COUNT', dice.between(0, 5)]),
    ],
    (dice) => [dice.pick('ZUNION', 'ZINTER'), ...weighted(dice), ...dice.maybe('WITHSCORES')],
    (dice) => [dice.pick('ZUNIONSTORE', 'ZINTERSTORE'), dice.key(), ...weighted(dice)],
    (dice) =>
      dice.pick(
        ['ZDIFF', ...counted(operands(dice)), ...dice.maybe('WITHSCORES')],
        ['ZDIFFSTORE', dice.key(), ...counted(operands(dice))],
        ['ZINTERCARD', ...counted(operands(dice)), ...dice.maybe(['LIMIT', dice.between(-1, 4)])],
      ),
    (dice) => ['ZSCAN', dice.key(), 0, ...dice.maybe(['MATCH', dice.glob()]), 'COUNT', 10_000],
    (dice) => [
      'ZRANDMEMBER',
      dice.key(),
      ...dice.maybe([dice.between(-20, 20), ...dice.maybe('WITHSCORES')]),
    ],
    (dice) => [
      dice.pick(
        ['DEL', dice.key()],
        ['RENAME', dice.pick('a', 'b'), dice.pick('b', 'c')],
        ['COPY', dice.key(), dice.pick('a', 'b', 'c'), 'REPLACE'],
        ['PEXPIREAT', dice.pick('a', 'b'), dice.pick(1, 4e12, 4e12)],
      ),
    ],
  ],
}
