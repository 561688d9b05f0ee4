import type { Bytes } from '../../../engine'
import { wrapBytes } from './wrap-bytes'

interface ShownKey {
  name: Bytes
  writes: number
}

/** Counts writes to the keys that have a row in a window. A write to any other key costs one look-up. */
export class ShownKeys {
  private byFingerprint = new Map<number, ShownKey[]>()

  /** Replaces the keys. Returns how often each has been written since it came to be shown. */
  show(names: readonly Uint8Array[]): number[] {
    const shown = names.map(wrapBytes).map((name) => this.find(name) ?? { name, writes: 0 })
    this.byFingerprint = new Map()
    for (const key of shown) {
      const print = fingerprint(key.name)
      this.byFingerprint.set(print, [...(this.byFingerprint.get(print) ?? []), key])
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
    if (this.byFingerprint.size === 0) return undefined
    return this.byFingerprint.get(fingerprint(name))?.find((key) => key.name.equals(name))
  }
}

/** Of a name's end, where neighbours in the tree differ. */
function fingerprint(name: Bytes): number {
  let print = name.length
  for (let at = Math.max(0, name.length - 24); at < name.length; at++) print = (print * 31 + name.at(at)) | 0
  return print & 0x3fff_ffff
}
