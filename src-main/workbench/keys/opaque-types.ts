import { walkKeys, type Keyspace } from '../../../engine'
import type { OpaqueType } from '../../api/common'
import { shownType } from './describe-key'

export async function opaqueTypesIn(keyspace: Keyspace, db: number): Promise<OpaqueType[]> {
  const names = new Set<string>()
  await walkKeys(keyspace, {}, ({ index }, _key, { type, typeName }) => {
    if (type === 'opaque' && index === db) names.add(typeName)
  })
  return [...new Set([...names].map((name) => shownType(name) as OpaqueType))].sort()
}
