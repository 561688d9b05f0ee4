import { hashBytes, type Bytes } from '../../../../engine'
import { wrapBytes } from '../../wrap-bytes'

const sieveBytes = 4096

interface ShownKey {
  name: Bytes
  writes: number
}

/** Counts writes to the keys that have a row in a window. It goes by the hash that the store has just worked out. */
export class ShownKeys {
  private byHash = new Map<number, ShownKey[]>()
  /** Turns away nearly every other key with one load. */
  private readonly sieve = new Uint8Array(sieveBytes)

  /** Replaces the keys. Returns how often each has been written since it came to be shown. */
  show(names: readonly Uint8Array[]): number[] {
    const shown = names.map(wrapBytes).map((name) => this.find(name) ?? { name, writes: 0 })
    this.byHash = new Map()
    this.sieve.fill(0)
    for (const key of shown) {
      const hash = hashBytes(key.name)
      this.byHash.set(hash, [...(this.byHash.get(hash) ?? []), key])
      this.sieve[hash & (sieveBytes - 1)] = 1
    }
    return shown.map(({ writes }) => writes)
  }

  /** Whether the key is one of those shown. */
  noteWrite(name: Bytes): boolean {
    const key = this.find(name)
    if (key) key.writes++
    return key !== undefined
  }

  private find(name: Bytes): ShownKey | undefined {
    const hash = hashBytes(name)
    if (this.sieve[hash & (sieveBytes - 1)] === 0) return undefined
    return this.byHash.get(hash)?.find((key) => key.name.equals(name))
  }
}
