import type { Answer, Command, SourceNode } from '../source'
import type { Courier } from './courier'
import type { Dialer } from './dialer'
import { OutcomeUnknown, Unreachable } from './errors'
import { Scans } from './scans'
import type { ServerNode } from './server-node'
import { keysOf, slotOfKeys } from './slots'
import type { Topology } from './topology'
import { keywordAt } from './words'

/** How the answers of a cluster's primaries make one. */
const merges = new Map<string, (answers: Answer[]) => Answer>([
  ['DBSIZE', (counts) => counts.reduce((sum: number, count) => sum + Number(count), 0)],
  ['KEYS', (lists) => lists.flatMap((list) => list as Answer[])],
  ['FLUSHDB', ([ok]) => ok!],
  ['FLUSHALL', ([ok]) => ok!],
])

/** Commands that travel together, with their places among the answers. */
interface Parcel {
  slot: number | undefined
  commands: Command[]
  places: number[]
}

/** Makes one keyspace of the primaries. */
export class Router {
  private readonly scans: Scans

  constructor(
    private readonly topology: Topology,
    private readonly courier: Courier,
    private readonly dialer: Dialer,
  ) {
    this.scans = new Scans(topology, courier)
  }

  /** Whether the command is about all keys, wherever they are. */
  spansPrimaries(command: Command): boolean {
    const name = keywordAt(command, 0)
    return name === 'SCAN' || (this.topology.kind === 'cluster' && merges.has(name))
  }

  nodes(): SourceNode[] {
    const { topology, courier } = this
    return [...topology.slotsByPrimary].map(([node, slots]) => {
      const successor = (): ServerNode => topology.ownerOf(slots.toString(2).length - 1)
      return {
        address: node.address,
        run: async (db, command) =>
          (await courier.deliver(db, [command], () => (node.isRetired ? successor() : node)))[0]!,
      }
    })
  }

  async runAll(db: number, commands: readonly Command[]): Promise<Answer[]> {
    const parcels = this.parcelsOf(commands)
    const results = await this.allOf(
      parcels.map((parcel) => this.deliver(db, parcel)),
      parcels.map((parcel) => this.writes(parcel.commands)),
    )
    const answers = new Array<Answer>(commands.length)
    parcels.forEach(({ places }, index) =>
      places.forEach((place, at) => (answers[place] = results[index]![at]!)),
    )
    return answers
  }

  private parcelsOf(commands: readonly Command[]): Parcel[] {
    const { table } = this.dialer
    const isCluster = this.topology.kind === 'cluster'
    const canGroup = commands.length > 1 && !table.lacks('MULTI') && !table.lacks('EXEC')
    const parcels = new Map<unknown, Parcel>()
    commands.forEach((command, place) => {
      const slot = isCluster ? slotOfKeys(keysOf(command)) : undefined
      const label = canGroup && !this.spansPrimaries(command) ? slot : Symbol()
      const parcel = parcels.get(label) ?? { slot, commands: [], places: [] }
      parcel.commands.push(command)
      parcel.places.push(place)
      parcels.set(label, parcel)
    })
    return [...parcels.values()]
  }

  private async deliver(db: number, { slot, commands }: Parcel): Promise<Answer[]> {
    const command = commands[0]!
    if (!this.spansPrimaries(command))
      return this.courier.deliver(db, commands, () => this.topology.ownerOf(slot))
    const merge = merges.get(keywordAt(command, 0))
    if (!merge) return [await this.scans.step(db, command)]
    const runs = this.nodes().map((node) => node.run(db, command))
    return [
      merge(
        await this.allOf(
          runs,
          runs.map(() => this.writes(commands)),
        ),
      ),
    ]
  }

  private writes(commands: Command[]): boolean {
    return !commands.every((command) => this.dialer.guard.onlyReads(command))
  }

  /** Waits for every part, and never says that nothing was sent if another part has written. */
  private async allOf<Result>(parts: Promise<Result>[], writes: boolean[]): Promise<Result[]> {
    const settled = await Promise.allSettled(parts)
    const errors = settled.flatMap((part) => (part.status === 'rejected' ? [part.reason as Error] : []))
    if (errors.length === 0) return Promise.all(parts)
    const hasWritten = settled.some(({ status }, at) => status === 'fulfilled' && writes[at])
    const isUnknown = (error: Error): boolean =>
      error instanceof OutcomeUnknown || (hasWritten && error instanceof Unreachable)
    throw errors.some(isUnknown) ? new OutcomeUnknown() : errors[0]!
  }
}
