import type { KeyType, OpaqueType, ShownType } from '../../src-main/api/common'

export const typeOptions: { value: KeyType; label: string }[] = [
  { value: 'string', label: 'String' },
  { value: 'hash', label: 'Hash' },
  { value: 'list', label: 'List' },
  { value: 'set', label: 'Set' },
  { value: 'zset', label: 'Sorted set' },
  { value: 'stream', label: 'Stream' },
]

export const opaqueLabels: Record<OpaqueType, string> = {
  json: 'JSON',
  array: 'Array',
  vectorset: 'Vector set',
  module: 'Module value',
}

export function isKeyType(type: ShownType): type is KeyType {
  return !(type in opaqueLabels)
}
