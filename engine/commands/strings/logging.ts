import { StringValue } from '../../values/string'
import type { LogRule } from '../table/logging'

/** Each changed key is set to the string and the expiry that it now has. */
export const asStrings: LogRule = ({ db }, { changes }) =>
  changes
    .filter(({ key }, index) => index === 0 || !key.equals(changes[index - 1]!.key))
    .map(({ key }) => {
      const value = db.peek(key)
      if (!(value instanceof StringValue)) return ['DEL', key]
      const expiry = db.expiryOf(value)
      return expiry === undefined ? ['SET', key, value.bytes] : ['SET', key, value.bytes, 'PXAT', expiry]
    })
