/** The latest items of a stream that may come faster than anyone can read, and a count of those before them. */
export class Backlog<Item> {
  private slots: Item[] = []
  private added = 0

  constructor(private readonly capacity: number) {}

  get skipped(): number {
    return this.added - this.slots.length
  }

  /** Oldest first. */
  get items(): Item[] {
    const oldest = this.skipped % this.capacity
    return this.slots.slice(oldest).concat(this.slots.slice(0, oldest))
  }

  /** The one that the next `add` pushes out. */
  get leaving(): Item | undefined {
    return this.slots[this.added % this.capacity]
  }

  add(item: Item): void {
    this.slots[this.added++ % this.capacity] = item
  }

  clear(): void {
    this.slots = []
    this.added = 0
  }
}
