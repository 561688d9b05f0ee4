import type { Bytes } from '../base/bytes'
import { formatDouble } from '../base/double'
import { NO_BLOCK, type Block } from '../memory/heap'
import type { Skiplist } from '../structures/skiplist'
import type { IndexedScores } from '../values/sorted-set/indexed-scores'

/** The head comes before the first member. */
const HEAD_RANK = -1

export interface Tower {
  rank: number
  member: Bytes
  score: string
  /** From the lowest level up: how many ranks each link advances, or null where it leads nowhere. */
  spans: (number | null)[]
}

/** A link that a search looked along. It is `taken` if the member at its end comes before the one sought. */
interface SearchStep {
  level: number
  from: number
  to: number
  taken: boolean
}

interface SearchPath {
  /** In order: the head, each tower that the search met, and the neighbours of the one sought. */
  towers: Tower[]
  steps: SearchStep[]
}

/** Good until the value next changes. */
export class SkiplistView {
  private readonly list: Skiplist

  constructor(private readonly scores: IndexedScores) {
    this.list = scores.list
  }

  get length(): number {
    return this.list.length
  }

  get levels(): number {
    return this.list.height
  }

  rankOf(member: Bytes): number | undefined {
    return this.scores.rankOf(member)
  }

  /** Those that exist. */
  towers(start: number, count: number): Tower[] {
    const { list } = this
    const towers: Tower[] = []
    for (let node = list.nodeAt(start); node !== NO_BLOCK && towers.length < count; node = list.next(node))
      towers.push(this.tower(node, start + towers.length))
    return towers
  }

  /** Watches the list's own search for the member of this rank, which must exist. It stops just before it. */
  searchFor(rank: number, neighbours: number): SearchPath {
    const { list } = this
    const sought = list.nodeAt(rank)
    const met = [this.tower(list.head, HEAD_RANK)]
    const steps: SearchStep[] = []
    let [reached, from] = [list.head, HEAD_RANK]
    list.countLeading((node) => {
      // A search meets each tower once, at its top.
      const level = list.heightOf(node) - 1
      const to = from + list.stride(reached, level)
      const taken = list.comesBefore(node, sought)
      met.push(this.tower(node, to))
      steps.push({ level, from, to, taken })
      if (taken) [reached, from] = [node, to]
      return taken
    })
    const near = this.towers(Math.max(rank - neighbours, 0), 2 * neighbours + 1)
    const byRank = new Map([...met, ...near].map((tower) => [tower.rank, tower]))
    return { towers: [...byRank.values()].sort((a, b) => a.rank - b.rank), steps }
  }

  private tower(node: Block, rank: number): Tower {
    const { list } = this
    const spans = Array.from({ length: list.heightOf(node) }, (_, level) =>
      list.next(node, level) === NO_BLOCK ? null : list.stride(node, level),
    )
    const score = node === list.head ? '' : formatDouble(list.score(node))
    return { rank, member: list.records.name(node), score, spans }
  }
}
