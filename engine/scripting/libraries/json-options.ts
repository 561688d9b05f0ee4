/** More would overflow the native stack, whatever a script allows. */
export const DEEPEST_JSON = 2000

/** A table whose metatable has this field is encoded as an array, even when it is empty. */
export const ARRAY_MARK = '__is_cjson_array'

/** The settings of one `cjson` table. */
export class JsonOptions {
  convertsSparse = false
  sparseRatio = 2
  sparseSafeLength = 10
  encodeDepth = 1000
  decodeDepth = 1000
  precision = 14
  /** Has no effect: no buffer is kept. */
  keepsBuffer = true
  encodesInvalidNumbers: boolean | 'null' = false
  decodesInvalidNumbers = true
  marksArrays = false
}
