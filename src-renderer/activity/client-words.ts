import { t, tn } from '../../language'
import type { ClientRow } from '../../src-main/api/activity'
import { formatShortDuration } from '../ui/format'

/** `N` stands for no flag, and `P` is told by the subscriptions. */
const flagWords: Record<string, string> = {
  N: '',
  P: '',
  A: t('closing'),
  B: t('tracking by prefix'),
  M: t('primary'),
  O: t('monitoring'),
  R: t('tracking target lost'),
  S: t('replica'),
  T: t('no-touch'),
  U: t('Unix socket'),
  b: t('blocked'),
  c: t('closing after its reply'),
  d: t('watched key changed'),
  e: t('no-evict'),
  r: t('read-only'),
  t: t('tracking keys'),
  u: t('unblocked'),
  x: t('in a transaction'),
}

export function describeState({ flags, channels, patterns }: ClientRow): string {
  return [
    ...Array.from(flags, (letter) => flagWords[letter] ?? t('flag {letter}', { letter })),
    channels > 0 && tn(channels, '{count} channel', '{count} channels'),
    patterns > 0 && tn(patterns, '{count} pattern', '{count} patterns'),
  ]
    .filter(Boolean)
    .join(', ')
}

export function isBlocked({ flags }: ClientRow): boolean {
  return flags.includes('b')
}

/** A server does not say how long, but a blocked client has been idle for just that long. */
export function describeWait(client: ClientRow): string {
  if (!isBlocked(client)) return ''
  const { waited = client.idleSeconds * 1000, left = null } = client.wait ?? {}
  const time = formatShortDuration(waited)
  if (left === null) return t('for {time}', { time })
  return t('for {time}, {left} left', { time, left: formatShortDuration(left) })
}
