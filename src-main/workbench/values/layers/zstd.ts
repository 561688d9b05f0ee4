import { Zstd } from '@hpcc-js/wasm-zstd'
import { ByteWriter } from '../byte-writer'
import { largestPayload } from '../limits'
import { expectWellFormed, Malformed, tooLarge } from '../problem'
import { startsWith, type Packing } from './packing'

const skippableFrame = 0x184d2a50
/** The library makes this many times the input's room where the first frame declares no size. */
const roomPerByte = 20

export const zstd: Packing = {
  hasMark: (bytes) => startsWith(bytes, '\x28\xb5\x2f\xfd'),

  async unpack(bytes) {
    expectWellFormed(bytes.length > 0)
    const library = await Zstd.load()
    // The library takes no limit and believes a declared size. A skippable frame in front sets the room instead.
    const padding = Buffer.alloc(Math.ceil(largestPayload / roomPerByte))
    const lead = new ByteWriter().littleEndian(skippableFrame, 4).littleEndian(padding.length, 4).written
    let payload: Uint8Array
    try {
      payload = library.decompress(Buffer.concat([lead, padding, bytes]))
    } catch (error) {
      throw String(error).includes('Destination buffer is too small') ? tooLarge() : new Malformed()
    }
    if (payload.length > largestPayload) throw tooLarge()
    return Buffer.from(payload)
  },

  pack: async (payload) => Buffer.from((await Zstd.load()).compress(payload)),
}
