import { NO_BLOCK, type Block } from '../memory/heap'
import type { QuicklistNodes } from '../structures/quicklist-nodes'
import type { StreamLog } from '../structures/stream/log'
import { repeating, streamNodeRoles } from './entry-roles'
import { ListpackBlock } from './listpack-block'
import type { PackedBlock } from './packed-block'

interface ChainNode {
  /** The index of a list's first element here, or the ID from which a stream's entries here count. */
  first: string
  count: number
  /** A stream's entries that are marked as deleted, and still take room. */
  deleted: number
  listpackBytes: number
  compressedBytes: number | null
}

/** The listpacks of a long list or of a stream, in order. Good until the value next changes. */
export interface NodeChain {
  readonly kind: 'quicklist' | 'stream'
  readonly nodeCount: number
  /** Those that exist. */
  nodes(start: number, count: number): ChainNode[]
  /** The node must exist. */
  block(number: number): PackedBlock
}

export class QuicklistChain implements NodeChain {
  readonly kind = 'quicklist'

  constructor(private readonly chain: QuicklistNodes) {}

  get nodeCount(): number {
    return this.chain.nodeCount
  }

  nodes(start: number, count: number): ChainNode[] {
    const { chain } = this
    const nodes: ChainNode[] = []
    let [node, index] = this.seek(start)
    for (; node !== NO_BLOCK && nodes.length < count; node = chain.neighbour(node, 'tail')) {
      nodes.push({
        first: String(index),
        count: chain.count(node),
        deleted: 0,
        listpackBytes: chain.listpackBytes(node),
        compressedBytes: chain.compressedBytes(node) || null,
      })
      index += chain.count(node)
    }
    return nodes
  }

  block(number: number): PackedBlock {
    return new ListpackBlock(this.chain.peek(this.seek(number)[0]), repeating('element'))
  }

  private seek(number: number): [node: Block, elementsBefore: number] {
    const { chain } = this
    let node = chain.head
    let elements = 0
    for (; number > 0 && node !== NO_BLOCK; number--, node = chain.neighbour(node, 'tail'))
      elements += chain.count(node)
    return [node, elements]
  }
}

export class StreamChain implements NodeChain {
  readonly kind = 'stream'

  constructor(private readonly log: StreamLog) {}

  get nodeCount(): number {
    return this.log.nodeCount
  }

  nodes(start: number, count: number): ChainNode[] {
    const nodes: ChainNode[] = []
    const from = this.log.nthNode(start)?.base
    for (const { base, liveCount, deletedCount, listpack } of from ? this.log.nodes(from) : []) {
      if (nodes.length === count) break
      nodes.push({
        first: base.toString(),
        count: liveCount,
        deleted: deletedCount,
        listpackBytes: listpack.byteSize,
        compressedBytes: null,
      })
    }
    return nodes
  }

  block(number: number): PackedBlock {
    return new ListpackBlock(this.log.nthNode(number)!.listpack.bytes, streamNodeRoles)
  }
}
