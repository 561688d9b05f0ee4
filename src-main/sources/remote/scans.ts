import { textOf } from '../replies'
import { SourceError, type Answer, type Command } from '../source'
import type { Courier } from './courier'
import { announcedEndpoint } from './endpoint'
import type { ServerNode } from './server-node'
import { ALL_SLOTS, type Slots } from './slots'
import type { Topology } from './topology'
import { keywordAt } from './words'

const mostPasses = 1024

/** One walk over one primary. */
interface Pass {
  id: number
  node: ServerNode
  /** Known after the first step. */
  runId?: string
  /** The slots that no earlier pass has covered, and those of them that the node had when this one began. */
  left: Slots
  covers: Slots
  /** Nodes to walk next, which hold some keys of a slot that is not theirs yet. */
  importers: ServerNode[]
}

/**
 * SCAN over all primaries, with its usual promise: a key that stays is returned, perhaps twice. A server's cursor
 * means nothing to its successor, so a pass starts again after a failover or a restart, and a slot that moves is
 * looked for where it went. A cursor is `pass-cursor`.
 */
export class Scans {
  /** The one used last comes last. */
  private readonly passes = new Map<number, Pass>()
  private lastId = 0

  constructor(
    private readonly topology: Topology,
    private readonly courier: Courier,
  ) {}

  async step(db: number, command: Command): Promise<Answer> {
    const given = keywordAt(command, 1)
    const [id, cursor = '0'] = given.split('-')
    const pass = given === '0' ? this.begin(ALL_SLOTS) : this.passes.get(Number(id))
    if (!pass) throw new SourceError('ERR invalid cursor')
    let node = pass.node
    const [reply] = await this.courier.deliver(
      db,
      [['SCAN', cursor, ...command.slice(2)]],
      () => (node = this.orStandIn(node)),
    )
    const [next, keys] = reply as [Buffer, Buffer[]]
    if (node !== pass.node || (pass.runId ??= node.runId) !== node.runId)
      return [this.cursorOf(this.begin(pass.left, pass.importers)), []]
    if (textOf(next) !== '0') return [this.cursorOf(pass, textOf(next)), keys]
    const importers = [...pass.importers]
    if (this.topology.kind === 'cluster') {
      if (pass.covers) importers.push(...(await this.importersFrom(node)))
      await this.topology.refresh()
    }
    const kept = this.topology.slotsByPrimary.get(node) ?? 0n
    return [this.cursorOf(this.begin(pass.left & ~(pass.covers & kept), importers)), keys]
  }

  /** Only the node that gives a slot away says so, as `[slot->-id]`. */
  private async importersFrom(node: ServerNode): Promise<ServerNode[]> {
    const [report] = await this.courier
      .deliver(0, [['CLUSTER', 'NODES']], () => this.orStandIn(node))
      .catch(() => [])
    const text = textOf(report)
    const ids = new Set(Array.from(text.matchAll(/->-(\w+)\]/g), ([, id]) => id))
    return Array.from(text.matchAll(/^(\w+) (\S*):(\d+)@/gm))
      .filter(([, id]) => ids.has(id))
      .map(([, , host = '', port]) =>
        this.topology.nodeAt(announcedEndpoint(host, Number(port), node.endpoint)),
      )
  }

  private orStandIn(node: ServerNode): ServerNode {
    return node.isRetired ? this.topology.ownerOf(undefined) : node
  }

  private begin(left: Slots, [importer, ...importers]: ServerNode[] = []): Pass | undefined {
    if (importer) return { id: ++this.lastId, node: importer, left, covers: 0n, importers }
    for (const [node, slots] of this.topology.slotsByPrimary)
      if (slots & left) return { id: ++this.lastId, node, left, covers: slots & left, importers }
    return undefined
  }

  private cursorOf(pass: Pass | undefined, cursor = '0'): Buffer {
    if (!pass) return Buffer.from('0')
    this.passes.delete(pass.id)
    this.passes.set(pass.id, pass)
    if (this.passes.size > mostPasses) this.passes.delete(this.passes.keys().next().value!)
    return Buffer.from(`${pass.id}-${cursor}`)
  }
}
