import { t } from '../../language'
import { Refusal } from './refusal'

// What people type, turned into what commands take.

/** A glob in which every byte of `text` stands for itself. It holds one byte per character. */
export function literalGlob(text: Uint8Array): string {
  return Buffer.from(text)
    .toString('latin1')
    .replace(/[\\*?[\]]/g, '\\$&')
}

/** Matches the names that contain `text`, in either ASCII case. */
export function globContaining(text: Uint8Array): Buffer {
  const eitherCase = (letter: string): string => `[${letter.toLowerCase()}${letter.toUpperCase()}]`
  return Buffer.from(`*${literalGlob(text).replace(/[a-z]/gi, eitherCase)}*`, 'latin1')
}

/** Takes a score as the leaderboard shows it, with commas between thousands, or as Redis does. */
export function parseScore(typed: string): string {
  const text = typed.trim().toLowerCase()
  if (/^[+-]?inf$/.test(text)) return text
  const plain = /^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(',', '') : text
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/.test(plain) && Number.isFinite(Number(plain))) return plain
  throw new Refusal('invalid', t('A score is a number, such as 12, -0.5, 1e6 or inf.'))
}
