import { t } from '../../../language'
import type { Moment } from '../../../src-main/api/editors/stream'
import { parseExpiry } from '../../ui/expiry-text'

export const momentExamples = '1767225600000-0, 2026-03-09 14:05, 2h'
export const momentHelp = t('Type an ID, a date as YYYY-MM-DD HH:MM, or how long ago, such as 2h.')

/** Reads an ID, the milliseconds that start one, a date, or a time ago. Null for anything else. */
export function parseMoment(typed: string): Moment | null {
  const text = typed.trim()
  const [, time, sequence = '0'] = /^(\d{1,20})(?:-(\d{1,20}))?$/.exec(text) ?? []
  if (time !== undefined) return { id: `${time}-${sequence}` }
  const parsed = parseExpiry(text.replace(/\s+ago$/i, ''))
  if ('problem' in parsed || !parsed.expiry) return null
  return 'at' in parsed.expiry ? { id: `${Math.max(0, parsed.expiry.at)}-0` } : { ago: parsed.expiry.after }
}
