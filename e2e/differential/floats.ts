import type { Dice } from './dice'

const EDGES = [
  ...['0', '-0', '.5', '5.', '+1.5', '1e3', '1E-3', '0x1.8p1', '0X.8', '-0xAp-2', '1e-17', '5e-18', '-5e-18'],
  ...['0x1p-18', '0x3p-18', '18446744073709551615', '18446744073709551617', '18446744073709551619', '1e30'],
  ...['1e4932', '-1e4932', '1.2e4932', '1e-4940', '1e-4952', '0x1p-16445', '0x1p-16446', '0e99999999999'],
  ...[
    '1e99999999999',
    'inf',
    '-Infinity',
    'nan',
    '1e',
    '0x',
    '.',
    '1 ',
    ' 1',
    '1\0',
    `0.${'1'.repeat(5117)}`,
  ],
  `0.${'1'.repeat(5118)}`,
]

/** An operand for the commands that add in 80 bits: mostly an everyday one, with digits that need rounding. */
export function longDouble(dice: Dice): string {
  if (dice.chance(0.15)) return dice.pick(...EDGES)
  const digits = (most: number) => dice.repeat(1, most, () => dice.between(0, 9)).join('')
  const exponent = dice.chance(0.2) ? `e${dice.between(-25, 25)}` : ''
  return `${dice.pick('', '', '-')}${digits(4)}.${digits(dice.pick(2, 25))}${exponent}`
}
