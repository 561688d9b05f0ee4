import { Bytes } from '../../engine'

/** The same memory, as the engine passes it. */
export function wrapBytes(bytes: Uint8Array): Bytes {
  return Bytes.wrap(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length))
}
