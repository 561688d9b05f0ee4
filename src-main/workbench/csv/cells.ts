import { t } from '../../../language'
import { escapeBytes, unescapeBytes } from '../escaped-text'
import { Refusal } from '../refusal'

/** Even with every byte escaped, it fits in a JavaScript string. */
const longestCell = 64 << 20

// A spreadsheet that expects semicolons or tabs starts a cell after each, and after a line break,
// whatever the quotes say. Apostrophes already there get one more, so that the guard can be taken off again.
const formula = /(?<=^|[;\t\r\n])(?=['" ]*[-=+@＝＋－＠])/g
const guard = /(?<=^|[;\t\r\n])'(?=['" ]*[-=+@＝＋－＠])/g
const negativeNumber = /^-\d+(\.\d+)?(e[+-]?\d+)?$/

/** Text that no spreadsheet runs, and that `fromCell` turns back into the same bytes. */
export function toCell(value: Buffer | string): string {
  if (value.length > longestCell) {
    throw new Refusal('invalid', t('A value is over 64 MB, too long for CSV. Export the key as JSON Lines.'))
  }
  const text = typeof value === 'string' ? value : escapeBytes(value, '\t\r\n')
  return negativeNumber.test(text) ? text : text.replace(formula, "'")
}

export function fromCell(cell: string): Buffer {
  return unescapeBytes(cell.replace(guard, ''))
}
