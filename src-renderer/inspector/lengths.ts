import { t, tn } from '../../language'
import type { KeyType } from '../../src-main/api/common'
import type { EncodingGauge } from '../../src-main/api/encoding'
import { formatCount } from '../ui/format'

/** A key's length, in what its type counts. */
export function describeLength(type: KeyType, length: number): string {
  switch (type) {
    case 'string':
      return tn(length, '{count} byte', '{count} bytes')
    case 'list':
      return tn(length, '{count} element', '{count} elements')
    case 'set':
    case 'zset':
      return tn(length, '{count} member', '{count} members')
    case 'hash':
      return tn(length, '{count} field', '{count} fields')
    case 'stream':
      return tn(length, '{count} entry', '{count} entries')
  }
}

export function describeGauge(type: KeyType, { measure, used, limit }: EncodingGauge): string {
  const values = { used: formatCount(used), limit: formatCount(limit) }
  if (used > limit) {
    if (measure === 'longest') return t('longest {used} B, past the limit of {limit}', values)
    const amount = measure === 'size' ? `${values.used} B` : describeLength(type, used)
    return t('{amount}, past the limit of {limit}', { ...values, amount })
  }
  if (measure === 'longest') return t('longest {used} of {limit} B', values)
  if (measure === 'size') return t('{used} of {limit} B', values)
  if (type === 'hash') return t('{used} of {limit} fields', values)
  return type === 'list' ? t('{used} of {limit} elements', values) : t('{used} of {limit} members', values)
}
