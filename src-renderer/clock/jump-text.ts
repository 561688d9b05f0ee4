import { t, tn } from '../../language'
import type { JumpPreview } from '../../src-main/api/time'
import { parseExpiry } from '../ui/expiry-text'

/** Reads a duration, or a date to jump to from `now`. Null for anything else, and for a date that has passed. */
export function parseJump(typed: string, now: number): number | null {
  const parsed = parseExpiry(typed)
  if ('problem' in parsed || !parsed.expiry) return null
  const ms = 'after' in parsed.expiry ? parsed.expiry.after : parsed.expiry.at - now
  return ms > 0 ? ms : null
}

export function describeJump({ keys, fields }: JumpPreview): string {
  if (keys === 0 && fields === 0) return t('Nothing will expire.')
  const ofKeys = keys > 0 ? tn(keys, '{count} key will expire.', '{count} keys will expire.') : []
  const ofFields =
    fields > 0 ? tn(fields, '{count} hash field will expire.', '{count} hash fields will expire.') : []
  return [ofKeys, ofFields].flat().join(' ')
}
