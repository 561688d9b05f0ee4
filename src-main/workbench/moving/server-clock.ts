import type { Clock, TimeBasis } from '../../../engine'
import type { RemoteSource } from '../../sources/remote'
import { timeOf } from '../keys/key-edits'
import { unlessRefused } from './server'

/** Clocks that are closer than this are taken to agree, so that deadlines cross unchanged. */
const agreement = 500
/** Two measurements differ, and so do the copies of a deadline that a cluster or another tool has moved. */
const slack = 1000

/** How a server's clock stands to this machine's. */
export class ServerClock {
  private constructor(
    private readonly real: Clock,
    /** How many milliseconds it is ahead. */
    readonly skew: number,
    /** If not, only a time to live means the same on both sides. */
    readonly isKnown: boolean,
    private readonly roundTrip: number,
  ) {}

  static async measure(server: RemoteSource, db: number, real: Clock): Promise<ServerClock> {
    let best = { skew: 0, roundTrip: Infinity }
    for (let tries = 0; tries < 3; tries++) {
      const askedAt = real.now()
      const time = await unlessRefused(timeOf(server, db))
      if (time === undefined) return new ServerClock(real, 0, false, real.now() - askedAt)
      const roundTrip = real.now() - askedAt
      if (roundTrip < best.roundTrip) best = { skew: Math.round(time - askedAt - roundTrip / 2), roundTrip }
    }
    return new ServerClock(real, Math.abs(best.skew) > agreement ? best.skew : 0, true, best.roundTrip)
  }

  now(): number {
    return this.real.now() + this.skew
  }

  /** Of a copy in real times. Replication and snapshots carry a deadline over as it is, whatever the clocks say. */
  get basis(): TimeBasis {
    return { leads: [0, -this.skew], slack: slack + this.roundTrip }
  }
}
