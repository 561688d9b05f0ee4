import { Bytes } from '../../../engine'

const slabBytes = 64 * 1024

/**
 * Copies what a recording keeps into slabs of its own, which are freed in the order that they were filled. Making a
 * string instead takes several times as long, and in a shared slab one kept row would hold on to much else.
 */
export class Copier {
  private slab = Buffer.alloc(0)
  private used = 0

  copyStart(bytes: Bytes, longest: number): Bytes {
    const head = bytes.length > longest ? bytes.slice(0, longest) : bytes
    if (this.used + head.length > this.slab.length) {
      this.slab = Buffer.allocUnsafeSlow(slabBytes)
      this.used = 0
    }
    head.copyTo(this.slab, this.used)
    this.used += head.length
    return new Bytes(this.slab, this.used - head.length, this.used)
  }
}
