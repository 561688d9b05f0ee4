import type { Dice } from '../dice'
import type { Family } from '../family'

/** Past this a write is refused, so no offset can make a string of 512 MB. */
const LONGEST_STRING = 2 ** 20
const OPERATORS = ['AND', 'OR', 'XOR', 'NOT', 'DIFF', 'DIFF1', 'ANDOR', 'ONE']

const offset = (dice: Dice) =>
  dice.chance(0.95)
    ? dice.between(0, dice.pick(20, 100, 1500))
    : dice.pick(-1, LONGEST_STRING * 8, 2 ** 32, 2n ** 63n)
const position = (dice: Dice) => (dice.chance(0.7) ? dice.index() : dice.between(-1600, 1600))
const unit = (dice: Dice) => dice.maybe('BIT', 'BIT', 'BYTE')

/** Long stretches of zeros and of ones, for the searches to cross. */
const bitmap = (dice: Dice) =>
  dice
    .repeat(0, 4, () =>
      dice.chance(0.5)
        ? dice.pick('\0', '\xff').repeat(dice.between(1, 150))
        : String.fromCharCode(dice.between(0, 255), dice.between(0, 255)),
    )
    .join('')

function fieldOperation(dice: Dice, action: string) {
  const width = dice.pick(dice.between(1, 64), dice.between(1, 8), dice.pick(31, 32, 33, 53, 54, 63, 64))
  const type = (width === 64 && dice.chance(0.95) ? 'i' : dice.pick('i', 'u')) + String(width)
  const at = dice.pick(0, offset(dice), `#${dice.between(0, 3)}`)
  const nearLimit =
    dice.pick(1n, -1n) * 2n ** BigInt(Math.min(width - dice.between(0, 1), 62)) + BigInt(dice.between(-2, 2))
  if (action === 'GET') return [action, type, at]
  return [
    ...dice.maybe(['OVERFLOW', dice.pick('WRAP', 'SAT', 'SAT', 'FAIL')]),
    action,
    type,
    at,
    dice.pick(dice.integer(), nearLimit),
  ]
}
const bitField = (dice: Dice) => [
  'BITFIELD',
  dice.key(),
  ...dice.repeat(0, 4, () => fieldOperation(dice, dice.pick('GET', 'SET', 'INCRBY'))),
]

export const family: Family = {
  setUp: () => [
    ['CONFIG', 'SET', 'proto-max-bulk-len', LONGEST_STRING],
    ['RPUSH', 'other', 'x'],
  ],
  probe: (key) => [['GET', key]],
  steps: [
    (dice) => [
      'SET',
      dice.key(),
      dice.pick(bitmap(dice), bitmap(dice), dice.between(-5, 5000)),
      ...dice.maybe(['EX', 1000]),
    ],
    (dice) => ['SETBIT', dice.key(), offset(dice), dice.between(0, 1)],
    (dice) => ['GETBIT', dice.key(), offset(dice)],
    (dice) => [
      'BITCOUNT',
      dice.key(),
      ...dice.pick([], [position(dice), position(dice), ...unit(dice)], [0, position(dice), ...unit(dice)]),
    ],
    (dice) => ['BITPOS', dice.key(), dice.between(0, 1), ...dice.maybe(position(dice))],
    (dice) => ['BITPOS', dice.key(), dice.between(0, 1), position(dice), position(dice), ...unit(dice)],
    (dice) => {
      const operator = dice.pick(...OPERATORS)
      const sources = dice.repeat(1, operator === 'NOT' && dice.chance(0.9) ? 1 : 4, () => dice.key())
      const destination = dice.key()
      return dice.pick(
        ['BITOP', operator, destination, ...sources],
        [
          ['BITOP', operator, destination, ...sources],
          ['GET', destination],
        ],
      )
    },
    bitField,
    bitField,
    bitField,
    (dice) => [
      'BITFIELD_RO',
      dice.key(),
      ...dice.repeat(0, 3, () => fieldOperation(dice, dice.chance(0.95) ? 'GET' : 'SET')),
    ],
    (dice) =>
      dice.pick(
        ['DEL', dice.key()],
        ['RENAME', dice.key(), dice.key()],
        ['COPY', dice.key(), dice.key(), 'REPLACE'],
      ),
  ],
}
