import { setImmediate as yieldToApps } from 'node:timers/promises'
import type { Completion } from '../../api/console'
import type { Source } from '../../sources/source'
import { originCursor } from '../editors/scan'
import { literalGlob } from '../typed-input'
import { spellWord } from './quoting'

const mostNames = 50
const longestName = 512
const keysPerStep = 2000
/** A keystroke may cost a look at this many keys. */
const mostKeysScanned = 500_000

/** Some of the names that start with `prefix`, in order. */
export async function completeKey(
  source: Source,
  db: number,
  prefix: Buffer,
  isWanted: () => boolean,
): Promise<Completion[]> {
  if (prefix.length > longestName) return []
  const pattern = Buffer.from(`${literalGlob(prefix)}*`, 'latin1')
  const names = new Set<string>()
  let cursor = originCursor
  for (let scanned = 0; scanned < mostKeysScanned && isWanted(); scanned += keysPerStep) {
    const step = await source.run(db, ['SCAN', cursor, 'MATCH', pattern, 'COUNT', keysPerStep])
    const [next, found] = step as [Buffer, Buffer[]]
    for (const name of found) if (name.length <= longestName) names.add(spellWord(name))
    cursor = next.toString()
    if (cursor === originCursor || names.size >= mostNames) break
    await yieldToApps()
  }
  return Array.from([...names].sort().slice(0, mostNames), (text) => ({ text }))
}
