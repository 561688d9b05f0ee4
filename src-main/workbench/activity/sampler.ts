import type { Readings } from '../../api/activity'
import type { Source, SourceNode } from '../../sources/source'
import { demand, nodesOf } from './nodes'
import { parseGauges, ratesBetween, readingOf, type Gauges, type Rates } from './readings'

const keptMilliseconds = 15 * 60_000

interface Sample {
  time: number
  /** A node that did not answer has no rates. */
  byNode: Map<string, Rates | undefined>
}

/** Asks each node for INFO at intervals, never twice at once, and keeps the last minutes. */
export class Sampler {
  private samples: Sample[] = []
  private latest = new Map<string, Gauges | undefined>()
  private problem: string | null = null
  private timer: NodeJS.Timeout | undefined
  private isDisposed = false

  /** `find` gives nothing once the source has been closed, which ends the sampling. */
  constructor(
    private readonly find: () => Source | undefined,
    private readonly interval: number,
  ) {
    void this.sample()
  }

  read(node: string | null): Readings {
    const readings = this.samples.map(({ time, byNode }) =>
      readingOf(time, node === null ? [...byNode.values()] : [byNode.get(node)]),
    )
    return { readings, nodes: [...this.latest.keys()].sort(), problem: this.problem }
  }

  dispose(): void {
    this.isDisposed = true
    this.samples = []
    clearTimeout(this.timer)
  }

  private async sample(): Promise<void> {
    const source = this.find()
    if (!source) return this.dispose()
    let problem: string | null = null
    const gauges = await Promise.all(
      nodesOf(source, null).map(async (node) => {
        const found = await readGauges(source, node).catch((error: unknown) => {
          problem = (error as Error).message
          return undefined
        })
        return [node.address, found] as const
      }),
    )
    if (this.isDisposed) return
    this.problem = problem
    this.keep(new Map(gauges))
    this.timer = setTimeout(() => void this.sample(), this.interval)
  }

  private keep(gauges: Map<string, Gauges | undefined>): void {
    const time = Date.now()
    const byNode: Sample['byNode'] = new Map()
    for (const [address, after] of gauges) {
      const before = this.latest.get(address)
      byNode.set(address, before && after && ratesBetween(before, after))
    }
    // The system's time can be set back, and the readings must stay in order.
    this.samples = this.samples.filter((kept) => kept.time < time && kept.time >= time - keptMilliseconds)
    if (this.latest.size > 0) this.samples.push({ time, byNode })
    this.latest = gauges
  }
}

async function readGauges(source: Source, node: SourceNode): Promise<Gauges> {
  demand(source, 'INFO')
  const info = (await node.run(0, ['INFO'])) as Buffer
  return parseGauges(info.toString('latin1'), performance.now())
}
