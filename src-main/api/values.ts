import { z } from 'zod'
import { bytes, keyRef } from './common'
import { part, place } from './editors/value'
import { takes } from './method'
import { job } from './snapshots'

/** What a value may be packed in. `deflate` is raw, and `zlib` the same with a header and a checksum. */
const layer = z.enum(['base64', 'gzip', 'zlib', 'deflate', 'brotli', 'zstd', 'lz4', 'snappy'])
export type Layer = z.infer<typeof layer>

const format = z.enum(['text', 'json', 'hex', 'msgpack', 'cbor', 'php', 'pickle', 'protobuf', 'image'])
export type Format = z.infer<typeof format>

/** One way to read bytes: through these layers, outermost first, and then as this format. */
const reading = z.object({ layers: z.array(layer).max(4), format })
export type Reading = z.infer<typeof reading>

export type CodecProblem =
  | { kind: 'malformed'; step: Layer | Format }
  | { kind: 'too-large' | 'too-deep'; limit: number }
  /** It would take more text, time or memory than one value is given. */
  | { kind: 'too-costly' }
  /** In typed text. `at` counts UTF-16 units, where it is known. */
  | { kind: 'syntax'; at?: number }
  /** Typed text holds `what`, for which the format has no place. */
  | { kind: 'unfit'; what: string }

export interface Decoded extends Reading {
  /** For an image, a `data:` address. */
  text: string
  /** Of what is inside the layers. */
  payloadLength: number
  /** Why it is read-only: the format is never written, or writing it would not give these bytes back. */
  lock: 'format' | 'inexact' | null
  /** Why a layer that is plainly there was not opened. */
  unopened?: CodecProblem
}

export type Coded<Value> = { value: Value } | { problem: CodecProblem }

/** What is left unsaid is detected. One part of a longer value is only ever text or hex. */
const decoding = reading.partial().extend({ bytes, isPart: z.boolean().optional() })
export type Decoding = z.infer<typeof decoding>

/** `text` is an edit of what `bytes` were decoded to. They lend their style: white space, Base64's alphabet. */
const encoding = reading.extend({ bytes, text: z.string() })
export type Encoding = z.infer<typeof encoding>

const transfer = keyRef.extend({ job, file: z.string(), place })

export const valuesMethods = {
  'values.decode': takes(decoding).returns<Coded<Decoded>>(),
  'values.encode': takes(encoding).returns<Coded<Uint8Array>>(),
  /** Writes the bytes as they are stored, and answers how many there were. */
  'values.saveFile': takes(transfer).returns<number>(),
  /** Refuses a file that no value could hold. */
  'values.measureFile': takes(z.object({ file: z.string() })).returns<number>(),
  /** Replaces the whole value, of which the user saw the part `seen`. */
  'values.loadFile': takes(transfer.extend({ seen: part, overwrite: z.boolean() })).returns<null>(),
}
