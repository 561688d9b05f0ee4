import type { Bytes } from '../../base/bytes'
import type { Random } from '../../base/random'
import { NO_BLOCK, type Block, type Heap } from '../../memory/heap'
import { HashTable } from '../../structures/hash-table'
import { Skiplist } from '../../structures/skiplist'
import type { Scores, ScoreUpdate, ScoreVisitor, ScoreWalker } from './scores'

/** A skiplist for the order and a hash table for the names, over the same nodes. */
export class IndexedScores implements Scores {
  readonly list: Skiplist
  readonly table: HashTable
  private nodeBytes = 0

  constructor(
    private readonly heap: Heap,
    random: Random,
  ) {
    this.list = new Skiplist(heap, random)
    this.table = new HashTable(this.list.records)
  }

  get length(): number {
    return this.table.size
  }

  get byteSize(): number {
    return this.nodeBytes + this.list.byteSize + this.table.byteSize
  }

  scoreOf(member: Bytes): number | undefined {
    const node = this.table.find(member)
    return node === NO_BLOCK ? undefined : this.list.score(node)
  }

  rankOf(member: Bytes): number | undefined {
    const node = this.table.find(member)
    return node === NO_BLOCK ? undefined : this.list.rankOf(node)
  }

  countBelowScore(score: number, orEqual: boolean): number {
    return this.list.countBelowScore(score, orEqual)
  }

  countBelowMember(member: Bytes, orEqual: boolean): number {
    const { list } = this
    return list.countLeading((node) => list.records.name(node).compare(member) < (orEqual ? 1 : 0))
  }

  walk(rank: number, count: number, direction: 1 | -1, visit: ScoreVisitor): void {
    const { list } = this
    for (let node = list.nodeAt(rank); count > 0; count--) {
      // Read before the visit, so that the node's page is looked up only once.
      const following = direction > 0 ? list.next(node) : list.previous(node)
      visit(list.records.name(node), list.score(node))
      node = following
    }
  }

  walkFrom(score: number, visit: ScoreWalker): void {
    const { list } = this
    let node = list.firstFrom(score)
    while (node !== NO_BLOCK && visit(list.records.name(node), list.score(node))) node = list.next(node)
  }

  scan(cursor: number, count: number, visit: ScoreVisitor): number {
    const { list } = this
    return this.table.scan(cursor, count, (node) => visit(list.records.name(node), list.score(node)))
  }

  /** Whether anything changed. */
  update(member: Bytes, update: ScoreUpdate): boolean {
    const node = this.table.find(member)
    const current = node === NO_BLOCK ? undefined : this.list.score(node)
    const score = update(current)
    if (score === undefined || score === current) return false
    if (node === NO_BLOCK) this.list.link(this.addNode(member, score))
    else this.list.rescore(node, score)
    return true
  }

  /** For a loader. Returns false, and changes nothing, if the member is there already. */
  addNew(member: Bytes, score: number): boolean {
    if (this.table.find(member) !== NO_BLOCK) return false
    this.list.linkLikelyFirst(this.addNode(member, score))
    return true
  }

  /** Fills an empty set. Members are put in order only at the end, when their scores are final. */
  gather(produce: (add: ScoreVisitor) => void, combine: (held: number, added: number) => number): void {
    const { list, table } = this
    produce((member, score) => {
      const node = table.find(member)
      if (node === NO_BLOCK) this.addNode(member, score)
      else list.setScore(node, combine(list.score(node), score))
    })
    table.forEach((node) => list.link(node))
  }

  remove(member: Bytes): boolean {
    const node = this.table.remove(member)
    if (node === NO_BLOCK) return false
    this.list.unlink(node)
    this.freeNode(node)
    return true
  }

  removeRange(rank: number, count: number): void {
    this.list.unlinkRange(rank, count, (node) => {
      this.table.remove(this.list.records.name(node))
      this.freeNode(node)
    })
  }

  release(): void {
    this.table.forEach((node) => this.heap.free(node))
    this.table.release()
    this.list.release()
  }

  private addNode(member: Bytes, score: number): Block {
    const node = this.list.createNode(member, score)
    this.table.add(node, member)
    this.nodeBytes += this.heap.capacity(node)
    return node
  }

  private freeNode(node: Block): void {
    this.nodeBytes -= this.heap.capacity(node)
    this.heap.free(node)
  }
}
