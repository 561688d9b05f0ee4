import { Bytes } from '../base/bytes'
import { restoreValue } from '../persistence/dump'
import type { TypeName } from '../values/cell'
import { StringValue } from '../values/string'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { createValue } from '../values/value-types'

/** The value that a `whole` step kept, with even the fields that have expired since. The caller destroys it. */
export function openKept(space: ValueSpace, type: TypeName, content: Bytes): Value {
  if (type === 'string') {
    const value = createValue(space, Bytes.empty, StringValue, StringValue.tailBytesFor(content))
    value.assign(content)
    return value
  }
  const value = restoreValue(content, space, Bytes.empty, 0)
  if (typeof value === 'string') throw new Error(`A captured ${type} cannot be read back`)
  return value
}
