import type { Value } from '../values/value'

/** How many keys there are of each type, and what they take without the tables that find them. */
export class Census {
  keys = 0
  bytes = 0
  /** By the names that TYPE gives. */
  readonly byType = new Map<string, number>()

  count({ typeName, memoryBytes }: Value, change: 1 | -1): void {
    const ofType = (this.byType.get(typeName) ?? 0) + change
    if (ofType > 0) this.byType.set(typeName, ofType)
    else this.byType.delete(typeName)
    this.keys += change
    this.bytes += change * memoryBytes
  }
}
