import { setTimeout as sleep } from 'node:timers/promises'
import type { Dispose } from '../../../engine'
import { t } from '../../../language'
import type { Endpoint, Link, LinkChange, ServerFacts } from '../../api/server-address'
import type { Dialer } from './dialer'
import { spellEndpoint } from './endpoint'
import { Unreachable } from './errors'
import { ServerNode } from './server-node'
import { slotRange, type Slots } from './slots'
import { backoff } from './timing'

const longestPause = 3000

/** A primary and the slots that it serves. Outside a cluster there is one, with all of them. */
export interface Shard {
  endpoint: Endpoint
  slots: Slots
}

/** Asks who holds the keys now. */
export type ReadShards = () => Promise<Shard[]>

export type LinkListener = (link: Link, change?: LinkChange) => void

/** Which servers hold the keys, and whether they can be reached. It follows failovers, and reconnects. */
export class Topology {
  link: Link = { state: 'open' }
  /** In the order of their slots. */
  slotsByPrimary = new Map<ServerNode, Slots>()
  isClosed = false
  private readonly nodes = new Map<string, ServerNode>()
  private readonly owners = new Map<number, ServerNode>()
  private readonly listeners = new Set<LinkListener>()
  private readonly poll: NodeJS.Timeout | undefined
  private refreshing: Promise<void> | undefined
  private isRecovering = false

  constructor(
    readonly kind: ServerFacts['topology'],
    private readonly dialer: Dialer,
    shards: Shard[],
    private readonly readShards: ReadShards,
  ) {
    this.adopt(shards)
    if (kind !== 'standalone') this.poll = setInterval(() => void this.refresh(), dialer.timing.poll).unref()
  }

  get primaries(): ServerNode[] {
    return [...this.slotsByPrimary.keys()]
  }

  /** Without a slot, or for one that nobody serves, any primary will do. */
  ownerOf(slot: number | undefined): ServerNode {
    if (slot !== undefined && !this.owners.has(slot)) {
      const bit = slotRange(slot, slot)
      for (const [node, slots] of this.slotsByPrimary) if (slots & bit) this.owners.set(slot, node)
    }
    const owner = slot === undefined ? undefined : this.owners.get(slot)
    return owner ?? this.primaries.find(({ trouble }) => !trouble) ?? this.primaries[0]!
  }

  nodeAt(endpoint: Endpoint): ServerNode {
    const address = spellEndpoint(endpoint)
    if (!this.nodes.has(address))
      this.nodes.set(address, new ServerNode(endpoint, this.dialer, () => void this.recover()))
    return this.nodes.get(address)!
  }

  onLink(listener: LinkListener): Dispose {
    this.listeners.add(listener)
    return () => this.listeners.delete(listener)
  }

  /** If nobody answers, what was last known stands. */
  refresh(): Promise<void> {
    return (this.refreshing ??= this.readShards()
      .then(
        (shards) => this.adopt(shards),
        () => undefined,
      )
      .finally(() => (this.refreshing = undefined)))
  }

  assertOpen(): void {
    if (this.isClosed) throw new Unreachable(t('The connection has been closed.'))
  }

  close(): void {
    this.isClosed = true
    this.listeners.clear()
    clearInterval(this.poll)
    for (const node of this.nodes.values()) node.retire()
    this.dialer.close()
  }

  private adopt(shards: Shard[]): void {
    if (this.isClosed) return
    const before = this.slotsByPrimary
    const now = new Map(shards.map(({ endpoint, slots }) => [this.nodeAt(endpoint), slots]))
    for (const node of this.nodes.values()) {
      // A node that is importing its first slot is in neither.
      if (now.has(node) || !(before.has(node) || node.trouble)) continue
      node.retire()
      this.nodes.delete(node.address)
    }
    const changed = [...now].filter(([node, slots]) => before.get(node) !== slots)
    if (changed.length === 0 && now.size === before.size) return
    this.slotsByPrimary = now
    this.owners.clear()
    const wholeShards = new Set(before.values())
    this.announce(changed.some(([, slots]) => wholeShards.has(slots)) ? 'failover' : 'slot-move')
  }

  private async recover(): Promise<void> {
    this.announce()
    if (this.isRecovering) return
    this.isRecovering = true
    for (let failures = 0; this.troubled().length > 0 && !this.isClosed; failures++) {
      await sleep(backoff(failures, longestPause), undefined, { ref: false })
      // A server that is back may no longer be the primary.
      await this.refresh()
      await Promise.all(this.troubled().map((node) => node.probe()))
      this.announce()
    }
    this.isRecovering = false
  }

  private troubled(): ServerNode[] {
    return [...this.nodes.values()].filter(({ trouble }) => trouble)
  }

  private announce(change?: LinkChange): void {
    const message = this.troubled()[0]?.trouble
    if (!change && message === (this.link.state === 'open' ? undefined : this.link.message)) return
    this.link = message ? { state: 'reconnecting', message } : { state: 'open' }
    for (const listener of [...this.listeners]) listener(this.link, change)
  }
}
