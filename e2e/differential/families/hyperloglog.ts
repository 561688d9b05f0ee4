import type { Dice } from '../dice'
import type { Family } from '../family'

const HEADER = `HYLL\x01${'\0'.repeat(10)}\x80`
const REGISTERS = 16_384

const element = (dice: Dice) =>
  dice.chance(0.3) ? dice.text() : `${'\xe9'.repeat(dice.between(0, 17))}${dice.between(0, 1e6)}`
const keys = (dice: Dice, least: number) => dice.repeat(least, 3, () => dice.key())

/** Shows the bytes after a change: all of them, or of a dense one mostly just the header, to keep recordings small. */
const withBytes = (dice: Dice, command: (string | number | bigint)[]) => [
  command,
  ['GETRANGE', command[1]!, 0, dice.chance(0.03) ? -1 : 200],
  ['STRLEN', command[1]!],
]

/** Valid, and so crowded with short runs of low ranks that any addition splits or joins some. */
function crowded(dice: Dice): string {
  const unit = Array.from({ length: 6 }, () => ({
    rank: dice.pick(0, 1, 1, 1, 2),
    length: dice.between(1, 4),
  }))
  const opcodes = unit.map(({ rank, length }) => (rank ? 0x80 | ((rank - 1) << 2) : 0) | (length - 1))
  const span = unit.reduce((sum, { length }) => sum + length, 0)
  return (
    HEADER +
    String.fromCharCode(...opcodes).repeat(Math.floor(REGISTERS / span)) +
    '\0'.repeat(REGISTERS % span)
  )
}

/** Dense, with registers that no real elements would give. */
function saturated(dice: Dice): string {
  const group = [0, 6, 12, 18].reduce(
    (bits, shift) => bits | (dice.pick(51, 51, dice.between(0, 63), dice.between(40, 51)) << shift),
    0,
  )
  return (
    HEADER.replace('\x01', '\0') +
    String.fromCharCode(group & 0xff, (group >> 8) & 0xff, group >> 16).repeat(REGISTERS / 4)
  )
}

export const family: Family = {
  setUp: (dice) => [
    // Vector instructions are slow where the reference is emulated.
    ['PFDEBUG', 'SIMD', 'OFF'],
    ['CONFIG', 'SET', 'hll-sparse-max-bytes', dice.pick(3000, 3000, 150, 30)],
    dice.pick(['SET', 'other', 'x'], ['SET', 'other', 7], ['RPUSH', 'other', 'x']),
  ],
  probe: (key) => [['GETRANGE', key, 0, 400]],
  steps: [
    (dice) => ['PFADD', dice.key(), ...dice.repeat(0, 4, () => element(dice))],
    (dice) => withBytes(dice, ['PFADD', dice.key(), ...dice.repeat(0, 6, () => element(dice))]),
    (dice) =>
      withBytes(dice, [
        'PFADD',
        dice.key(),
        ...dice.repeat(1, dice.chance(0.06) ? 2500 : 30, () => element(dice)),
      ]),
    (dice) => withBytes(dice, ['PFCOUNT', dice.key()]),
    (dice) => ['PFCOUNT', ...keys(dice, 1)],
    (dice) => dice.pick(['PFMERGE', ...keys(dice, 1)], withBytes(dice, ['PFMERGE', ...keys(dice, 1)])),
    (dice) => {
      const action = dice.chance(0.1)
        ? dice.pick('TODENSE', 'TODENSE', 'GETREG', 'nothing')
        : dice.pick('DECODE', 'ENCODING')
      const key = dice.key()
      const command = ['PFDEBUG', action, key]
      return dice.chance(0.3) ? command : [['PFADD', key, element(dice)], command]
    },
    (dice) =>
      dice.pick(['DEL', ...keys(dice, 1)], ['DEL', dice.key()], ['COPY', dice.key(), dice.key(), 'REPLACE']),
    (dice) =>
      dice.pick(['DEL', dice.key()], ['RENAME', dice.key(), dice.key()], ['EXPIRE', dice.key(), 1000]),
    (dice) => {
      if (dice.chance(0.85))
        return [
          ['SET', 'made', saturated(dice)],
          ['PFCOUNT', 'made', 'missing'],
          ['PFCOUNT', 'made'],
          ['GETRANGE', 'made', 0, 15],
        ]
      return [
        ['CONFIG', 'SET', 'hll-sparse-max-bytes', 16_000],
        ['SET', 'made', crowded(dice)],
        ['PFADD', 'made', ...dice.repeat(10, 40, () => element(dice))],
        dice.pick(['PFCOUNT', 'made'], ['PFMERGE', 'made', dice.key()]),
        ['GET', 'made'],
        ['CONFIG', 'SET', 'hll-sparse-max-bytes', dice.pick(3000, 3000, 150, 30)],
      ]
    },
    (dice) => [
      ['DEL', 'damaged'],
      ['PFADD', 'damaged', ...dice.repeat(0, 5, () => element(dice))],
      dice.pick(
        ['APPEND', 'damaged', dice.pick('\0', 'hello', '\x7f\xff', '\xff')],
        ['SETRANGE', 'damaged', dice.between(0, 15), dice.pick('\0', '\x02', 'x')],
        ['SET', 'damaged', HEADER.slice(0, dice.between(14, 16)) + dice.pick('', '\x7f\xfe')],
      ),
      dice.pick(
        ['PFCOUNT', 'damaged'],
        ['PFCOUNT', 'damaged', 'a'],
        ['PFMERGE', 'a', 'damaged'],
        ['PFMERGE', 'damaged'],
        ['PFDEBUG', 'TODENSE', 'damaged'],
      ),
      ['OBJECT', 'ENCODING', 'damaged'],
    ],
  ],
}
