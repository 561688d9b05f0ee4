import { t } from '../../language'
import type { KeyType, OpaqueType, ShownType } from '../../src-main/api/common'

export const typeOptions: { value: KeyType; label: string }[] = [
  { value: 'string', label: t('String') },
  { value: 'hash', label: t('Hash') },
  { value: 'list', label: t('List') },
  { value: 'set', label: t('Set') },
  { value: 'zset', label: t('Sorted set') },
  { value: 'stream', label: t('Stream') },
]

export const opaqueLabels: Record<OpaqueType, string> = {
  json: t('JSON'),
  array: t('Array'),
  vectorset: t('Vector set'),
  module: t('Module value'),
}

export function isKeyType(type: ShownType): type is KeyType {
  return !(type in opaqueLabels)
}

export function typeLabel(type: ShownType): string {
  return isKeyType(type) ? typeOptions.find(({ value }) => value === type)!.label : opaqueLabels[type]
}
