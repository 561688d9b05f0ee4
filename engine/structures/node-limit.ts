/** Whatever the count allows, a node stays about this small. */
const SAFE_BYTES = 8192

/** How much one listpack of a list may hold, from `list-max-listpack-size`. */
export class NodeLimit {
  constructor(private readonly settings: { readonly 'list-max-listpack-size': number }) {}

  /** -1 to -5 stand for 4 KB to 64 KB. */
  get bytes(): number {
    const setting = this.settings['list-max-listpack-size']
    return setting < 0 ? 2048 << Math.min(-setting, 5) : SAFE_BYTES
  }

  get count(): number {
    const setting = this.settings['list-max-listpack-size']
    return setting < 0 ? Infinity : Math.max(setting, 1)
  }

  allows(bytes: number, count: number): boolean {
    return bytes <= this.bytes && count <= this.count
  }

  /** Whether this is at most half of what the setting names, be that bytes or a count. */
  isHalfEmpty(bytes: number, count: number): boolean {
    return this.count === Infinity ? bytes * 2 <= this.bytes : count * 2 <= this.count
  }
}
