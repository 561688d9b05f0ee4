import { ARRAY_TYPE, isModuleType, OpaqueValue } from '../../values/opaque'
import type { Value } from '../../values/value'
import { RdbType, Version } from '../format'
import { knows, type Target } from '../targets'

export function opaqueFormatOf({ typeName }: OpaqueValue): { type: number; version: number } {
  return {
    type: typeName === ARRAY_TYPE ? RdbType.array : RdbType.moduleValue,
    version: isModuleType(typeName) ? Version.redis5 : Version.redis88,
  }
}

/** False for an array or a vector set and a server that has no such type. */
export function hasTypeOf(target: Target | undefined, value: Value): boolean {
  return !(value instanceof OpaqueValue) || knows(target, opaqueFormatOf(value).version)
}
