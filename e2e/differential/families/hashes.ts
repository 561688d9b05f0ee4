import type { Words } from '../../../engine/testing/wire-client'
import type { Dice } from '../dice'
import type { Family, Step } from '../family'
import { longDouble } from '../floats'

// No field may expire during a run: Redis goes on counting it until a command names it, and Keyglass does not.
// So a time is past or far off, and a command with a relative one is a sequence, which is never garbled.

const FAR = 4_000_000_000
const LATEST = 2 ** 46 - 1

const field = (dice: Dice) => (dice.chance(0.85) ? dice.pick('f', 'g', 'h', 'i', 'j', 7, -300) : dice.text())
const short = (dice: Dice) =>
  dice.chance(0.8) ? dice.pick(dice.integer(), `v${dice.between(0, 9)}`) : dice.text()
const pairs = (dice: Dice, most: number) => dice.repeat(1, most, () => [field(dice), short(dice)])

function fieldList(dice: Dice, width = 1): Words {
  const words = width === 1 ? dice.repeat(1, 4, () => field(dice)) : pairs(dice, 4)
  return ['FIELDS', words.length / width, ...words]
}

const AMOUNTS = {
  EX: (dice: Dice) => dice.pick(0, -1, 2 ** 40, ...dice.repeat(9, 9, () => dice.between(5000, 9000))),
  PX: (dice: Dice) => dice.pick(0, LATEST, ...dice.repeat(9, 9, () => dice.between(5e6, 9e6))),
  EXAT: (dice: Dice) => dice.pick(1, 2n ** 63n - 1n, ...dice.repeat(9, 9, () => FAR + dice.between(0, 3))),
  PXAT: (dice: Dice) =>
    dice.pick(0, LATEST, LATEST + 1, ...dice.repeat(9, 9, () => FAR * 1000 + dice.between(0, 6) * 500)),
}
const EXPIRE_COMMANDS = { EX: 'HEXPIRE', PX: 'HPEXPIRE', EXAT: 'HEXPIREAT', PXAT: 'HPEXPIREAT' }

function timed(dice: Dice, make: (unit: keyof typeof AMOUNTS, amount: Words[number]) => Words): Step {
  const unit = dice.pick<keyof typeof AMOUNTS>('EX', 'PX', 'EXAT', 'PXAT', 'EXAT', 'PXAT')
  const command = make(unit, AMOUNTS[unit](dice))
  return unit.endsWith('AT') ? command : [command]
}

/** Options may stand before or after the fields. Redis counts those after HSETEX's towards its listpack limit. */
function around(dice: Dice, list: Words, ...options: Words[]): Words {
  const mayFollow = list.length === 2 + Number(list[1]) || list[1] === 1
  return options.reduce(
    (words, option) => (dice.chance(0.8) || !mayFollow ? [...option, ...words] : [...words, ...option]),
    list,
  )
}

const expire = (dice: Dice) =>
  timed(dice, (unit, amount) => {
    const conditions = [dice.maybe('NX', 'XX', 'GT', 'LT'), dice.chance(0.05) ? ['XX'] : []]
    return [EXPIRE_COMMANDS[unit], dice.key(), amount, ...around(dice, fieldList(dice), ...conditions)]
  })

function crossDefaultLimit(dice: Dice): Words[] {
  const key = dice.key()
  const encoding = ['OBJECT', 'ENCODING', key]
  return [
    ['DEL', key],
    ['HSET', key, ...Array.from({ length: 512 }, (_, index) => [index, index % 3]).flat()],
    ['HEXPIREAT', key, FAR, dice.pick('NX', 'XX'), 'FIELDS', 2, 7, 100],
    encoding,
    ['HSET', key, 'f', 1],
    encoding,
    ['HRANDFIELD', key, dice.pick(5, -5, 400), 'WITHVALUES'],
    ['HEXPIRETIME', key, 'FIELDS', 2, 7, 8],
    ['DEL', key],
  ]
}

export const family: Family = {
  setUp: (dice) => [
    ['SET', 'other', 'x'],
    ['CONFIG', 'SET', 'hash-max-listpack-entries', dice.pick(512, 512, 6, 3, 0)],
    // Never below the length of a time: Redis also measures the options that follow HSETEX's fields.
    ['CONFIG', 'SET', 'hash-max-listpack-value', dice.pick(64, 64, 250, 16)],
  ],
  probe: (key) => [
    ['HGETALL', key],
    ['HPEXPIRETIME', key, 'FIELDS', 7, 'f', 'g', 'h', 'i', 'j', 7, -300],
  ],
  steps: [
    (dice) => ['HSET', dice.key(), ...pairs(dice, 5)],
    (dice) => [dice.pick('HSET', 'HMSET'), dice.key(), ...pairs(dice, 3)],
    (dice) => ['HSETNX', dice.key(), field(dice), dice.text()],
    (dice) => [dice.pick('HGET', 'HEXISTS', 'HSTRLEN'), dice.key(), field(dice)],
    (dice) => [dice.pick('HMGET', 'HDEL'), dice.key(), ...dice.repeat(1, 4, () => field(dice))],
    (dice) => [dice.pick('HLEN', 'HGETALL', 'HKEYS', 'HVALS'), dice.key()],
    (dice) => ['HINCRBY', dice.key(), field(dice), dice.integer()],
    (dice) => ['HINCRBYFLOAT', dice.key(), field(dice), longDouble(dice)],
    (dice) => [
      'HRANDFIELD',
      dice.key(),
      ...dice.maybe(dice.between(-9, 9), [dice.between(-9, 9), 'WITHVALUES']),
    ],
    (dice) => [
      'HSCAN',
      dice.key(),
      0,
      ...dice.maybe(['MATCH', dice.pick('[f-h]', dice.glob())]),
      ...dice.maybe('NOVALUES'),
      ...dice.maybe(['COUNT', 10_000]),
    ],
    expire,
    expire,
    (dice) => [dice.pick('HTTL', 'HPTTL', 'HEXPIRETIME', 'HPEXPIRETIME'), dice.key(), ...fieldList(dice)],
    (dice) => [dice.pick('HPERSIST', 'HGETDEL'), dice.key(), ...fieldList(dice)],
    (dice) => ['HGETEX', dice.key(), ...around(dice, fieldList(dice), dice.maybe('PERSIST'))],
    (dice) => timed(dice, (...time) => ['HGETEX', dice.key(), ...around(dice, fieldList(dice), time)]),
    (dice) => [
      'HSETEX',
      dice.key(),
      ...around(dice, fieldList(dice, 2), dice.maybe('KEEPTTL'), dice.maybe('FNX', 'FXX')),
    ],
    (dice) =>
      timed(dice, (...time) => [
        'HSETEX',
        dice.key(),
        ...around(dice, fieldList(dice, 2), time, dice.maybe('FNX', 'FXX')),
      ]),
    (dice) =>
      dice.chance(0.04)
        ? crossDefaultLimit(dice)
        : dice.pick<Step>(
            ['DEL', dice.pick('a', 'b', 'c')],
            ['COPY', dice.key(), dice.pick('a', 'b'), 'REPLACE'],
            ['RENAME', dice.pick('a', 'b', 'c'), dice.pick('a', 'b')],
            ['EXPIREAT', dice.pick('a', 'b'), dice.pick(1, FAR)],
            ['TYPE', dice.key()],
          ),
  ],
}
