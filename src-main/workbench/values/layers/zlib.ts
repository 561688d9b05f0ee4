import * as node from 'node:zlib'
import { largestPayload } from '../limits'
import { expectWellFormed, Malformed, tooLarge } from '../problem'
import { startsWith, type Packing } from './packing'

type Inflate = (bytes: Buffer, options: node.ZlibOptions) => unknown

/** The default, 11, takes seconds for each megabyte. */
const brotliQuality = { params: { [node.constants.BROTLI_PARAM_QUALITY]: 6 } }

export const gzip: Packing = {
  hasMark: (bytes) => startsWith(bytes, '\x1f\x8b\x08'),
  unpack: (bytes) => inflateAll(node.gunzipSync, bytes),
  pack: (payload) => node.gzipSync(payload),
}

/** Its header is too weak to be a mark: text that starts with `x^` has it. */
export const zlib: Packing = {
  unpack: (bytes) => inflateAll(node.inflateSync, bytes),
  pack: (payload) => node.deflateSync(payload),
}

export const deflate: Packing = {
  unpack: (bytes) => inflateAll(node.inflateRawSync, bytes),
  pack: (payload) => node.deflateRawSync(payload),
}

export const brotli: Packing = {
  unpack: (bytes) => inflateAll(node.brotliDecompressSync, bytes),
  pack: (payload) => node.brotliCompressSync(payload, brotliQuality),
}

/** zlib ignores what follows the end of a stream, and saving would then drop it. */
function inflateAll(inflate: Inflate, bytes: Buffer): Buffer {
  let inflated: { buffer: Buffer; engine: node.Zlib }
  try {
    inflated = inflate(bytes, { info: true, maxOutputLength: largestPayload }) as typeof inflated
  } catch (error) {
    throw (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE' ? tooLarge() : new Malformed()
  }
  expectWellFormed(inflated.engine.bytesWritten === bytes.length)
  return inflated.buffer
}
