import type { Dice } from '../dice'
import type { Family } from '../family'

/** A city, and places where tiles meet, narrow or wrap around. */
const PLACES = [
  [13.36, 38.11],
  [13.36, 38.11],
  [0, 0],
  [180, -70],
  [-45, 84],
] as const

const position = (dice: Dice) => {
  const [longitude, latitude] = dice.pick(...PLACES)
  const spread = dice.pick(0.001, 0.1, 2, 2, 60, 300)
  const near = (degrees: number, max: number) =>
    (((degrees + (dice.random() - 0.5) * spread + 3 * max) % (2 * max)) - max).toFixed(9)
  return [near(longitude, 180), near(latitude, 85)]
}
const edge = (dice: Dice) => [
  dice.pick(180, -180, 0, 180.001),
  dice.pick(85.05112878, -85.05112878, 0, 85.06),
]
const member = (dice: Dice) => (dice.chance(0.97) ? `m${dice.between(0, 30)}` : dice.text())
const unit = (dice: Dice) => dice.pick('m', 'km', 'km', 'KM', 'ft', 'mi')
const length = (dice: Dice) => dice.pick(0, 1, 10, 100, 100, 1000, 10_000) * dice.between(1, 40)
const selection = (dice: Dice) => [
  ...dice.maybe('ASC', 'DESC'),
  ...dice.maybe(['COUNT', dice.between(1, 12), ...dice.maybe('ANY')]),
]
const details = (dice: Dice) => dice.repeat(0, 3, () => dice.pick('WITHCOORD', 'WITHDIST', 'WITHHASH'))
const area = (dice: Dice) => [
  ...dice.pick(
    ['FROMMEMBER', member(dice)],
    ['FROMLONLAT', ...position(dice)],
    ['FROMLONLAT', ...position(dice)],
  ),
  ...dice.pick(['BYRADIUS', length(dice)], ['BYBOX', length(dice), length(dice)]),
  unit(dice),
]
const radius = (dice: Dice, suffix = '') => [
  ...dice.pick(
    [`GEORADIUS${suffix}`, dice.key(), ...position(dice)],
    [`GEORADIUSBYMEMBER${suffix}`, dice.key(), member(dice)],
  ),
  length(dice),
  unit(dice),
  ...selection(dice),
]
const points = (dice: Dice) => dice.repeat(1, 12, () => [...position(dice), member(dice)])

export const family: Family = {
  setUp: (dice) => [
    ['CONFIG', 'SET', 'zset-max-listpack-entries', dice.pick(128, 8)],
    ['SET', 'other', 'x'],
  ],
  probe: (key) => [['ZRANGE', key, 0, -1, 'WITHSCORES']],
  steps: [
    (dice) => ['GEOADD', dice.key(), ...points(dice)],
    (dice) => [
      'GEOADD',
      dice.key(),
      ...dice.repeat(0, 2, () => dice.pick('NX', 'XX', 'CH')),
      ...points(dice),
    ],
    (dice) => [dice.pick('GEOPOS', 'GEOHASH'), dice.key(), ...dice.repeat(0, 4, () => member(dice))],
    (dice) => ['GEODIST', dice.key(), member(dice), member(dice), ...dice.maybe(unit(dice))],
    (dice) => ['GEOSEARCH', dice.key(), ...area(dice), ...selection(dice), ...details(dice)],
    (dice) => ['GEOSEARCH', dice.key(), ...details(dice), ...area(dice)],
    (dice) => [...radius(dice, dice.pick('', '_RO')), ...details(dice)],
    (dice) =>
      dice.pick(
        ['GEOSEARCHSTORE', dice.pick('b', 'c'), dice.key(), ...area(dice), ...selection(dice)],
        [...radius(dice), 'STORE', dice.pick('b', 'c')],
      ),
    // The last bit of a stored distance depends on the maths library, so it is seen only through ranges.
    (dice) => [
      dice.pick(
        ['GEOSEARCHSTORE', 'distances', dice.key(), ...area(dice), ...selection(dice), 'STOREDIST'],
        [...radius(dice), 'STOREDIST', 'distances'],
      ),
      ['ZRANGE', 'distances', 0, length(dice), 'BYSCORE'],
    ],
    // The edges of the map, and scores that no position has.
    (dice) => [
      dice.pick(
        ['GEOADD', 'odd', ...edge(dice), 'm'],
        ['ZADD', 'odd', dice.pick(dice.integer(), 1.5, 'inf', '-inf'), 'm'],
      ),
      ['ZSCORE', 'odd', 'm'],
      [dice.pick('GEOPOS', 'GEOHASH'), 'odd', 'm'],
      ['GEORADIUS', dice.pick('a', 'odd'), ...edge(dice), length(dice), unit(dice), ...details(dice)],
    ],
  ],
}
