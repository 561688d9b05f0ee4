import type { Command, Source } from '../../sources/source'
import { orOlder } from '../browsing/abilities'

/** What to run after a write that clears the key's expiry, to give it back. */
export function keepingExpiry(source: Source, db: number, key: Uint8Array): Promise<Command[]> {
  async function by(reading: string, setting: string): Promise<Command[]> {
    const time = (await source.run(db, [reading, key])) as number | bigint
    return time < 0 ? [] : [[setting, key, time]]
  }
  // A time to live comes back longer by one round trip.
  return orOlder(
    source,
    'PEXPIRETIME',
    () => by('PEXPIRETIME', 'PEXPIREAT'),
    () => by('PTTL', 'PEXPIRE'),
  )
}
