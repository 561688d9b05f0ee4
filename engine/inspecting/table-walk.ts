import type { Bytes } from '../base/bytes'
import type { KeyTable } from '../keyspace/key-table'
import type { Keyspace } from '../keyspace/keyspace'
import { NO_BLOCK, type Block } from '../memory/heap'
import { prefetchBlocks } from '../memory/prefetch-blocks'
import type { Work } from '../persistence/work'
import type { HashTable } from '../structures/hash-table'
import type { TypeName } from '../values/cell'
import { StringValue } from '../values/string'
import { valueAt } from '../values/value-types'

/** A step takes the keys whose hashes agree in the bits above these. They lie side by side in the table. */
const STEP_BITS = 10

/** The key that a walk has come to. Nothing is worked out unless it is asked for, and asking leaves no trace. */
export class KeyAtHand {
  cell = NO_BLOCK

  constructor(
    private readonly keyspace: Keyspace,
    private readonly table: KeyTable,
  ) {}

  /** Good only during the visit, as `text` is. */
  get name(): Bytes {
    return this.keyspace.space.cells.name(this.cell)
  }

  get type(): TypeName {
    return valueAt(this.keyspace.space, this.cell).type
  }

  /** Undefined unless it is a string. */
  get text(): Bytes | undefined {
    const value = valueAt(this.keyspace.space, this.cell)
    return value instanceof StringValue ? value.bytes : undefined
  }

  get memoryBytes(): number {
    return valueAt(this.keyspace.space, this.cell).memoryBytes
  }

  /** In Unix milliseconds, or Infinity. */
  get expiresAt(): number {
    return this.table.deadlines.timeOf(this.cell)
  }

  /** No command would find it, though it has yet to be removed. */
  get hasExpired(): boolean {
    return this.expiresAt < this.keyspace.operation.now && !this.keyspace.keepsExpired
  }

  /** In Unix seconds. */
  get usedAt(): number {
    const { operation, access } = this.keyspace
    return Math.floor(operation.now / 1000) - access.idleSeconds(this.cell)
  }
}

/**
 * Visits a database's keys in the order in which they lie in memory, which is several times faster than SCAN's.
 * No name comes twice, and a key that stays throughout comes once. `visit` must not change the database, and no
 * step may run while the keyspace is held. After a swap it goes on through the keys that it began with.
 */
export function* walkTable(keyspace: Keyspace, db: number, visit: (key: KeyAtHand) => void): Work {
  const { table } = keyspace.databases[db]!
  const key = new KeyAtHand(keyspace, table)
  const steps = Math.max(1, table.cells.slotCount >>> STEP_BITS)
  for (let step = 0; step < steps; step++) {
    if (step > 0) yield
    const cells = cellsOfStep(table.cells, step, steps)
    prefetchBlocks(keyspace.space.heap, cells)
    visitAll(cells, key, visit)
  }
}

function visitAll(cells: Block[], key: KeyAtHand, visit: (key: KeyAtHand) => void): void {
  for (const cell of cells) {
    key.cell = cell
    visit(key)
  }
}

/** The table may have grown or shrunk since the steps were counted. */
function cellsOfStep(table: HashTable, step: number, steps: number): Block[] {
  const cells: Block[] = []
  for (const slots of table.layout.arrays) {
    const { mask, count } = slots
    const homes = Math.min(count, 1 << STEP_BITS)
    for (let first = (step << STEP_BITS) & mask; first < count; first += steps << STEP_BITS) {
      for (let at = first; at < first + count; at++) {
        const cell = slots.recordAt(at & mask)
        if (cell === NO_BLOCK) {
          if (at >= first + homes) break
          continue
        }
        const hash = slots.hashAt(at & mask)
        const isOfStep = (hash & mask & -homes) === first && ((hash >>> STEP_BITS) & (steps - 1)) === step
        if (isOfStep && table.isLive(slots, at & mask)) cells.push(cell)
      }
    }
  }
  return cells
}
