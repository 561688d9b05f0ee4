import { setImmediate } from 'node:timers/promises'
import type { Input, Output } from '../../../api'
import type { Source } from '../../../sources/source'
import { readAllowed } from '../../browsing/abilities'
import { mirrorOf } from '../../browsing/name-mirror'
import { wrapBytes } from '../../wrap-bytes'
import { scanKeys, typesOf } from '../scan-keys'
import type { FolderTree } from './folder-tree'

const scanMilliseconds = 120
const keysPerStep = 1000

/** `index` knows the names that start with the text, however many keys there are. A short scan adds to those. */
export async function findKeys(
  source: Source,
  { db, text, limit }: Input<'keys.find'>,
  index: FolderTree | undefined,
): Promise<Output<'keys.find'>> {
  const typed = Buffer.from(text)
  const folded = typed.toString().toLowerCase()
  const closeness = (name: Buffer): number => {
    const start = name.subarray(0, typed.length)
    if (start.toString().toLowerCase() !== folded) return 4
    return (name.length === typed.length ? 0 : 2) + Number(!start.equals(typed))
  }
  let best: { key: Buffer; rank: number }[] = []
  function consider(names: Buffer[]): void {
    best = [...best, ...names.map((key) => ({ key, rank: closeness(key) }))]
      .sort((a, b) => a.rank - b.rank || a.key.length - b.key.length || a.key.compare(b.key))
      .filter(({ key }, at, all) => !all[at - 1]?.key.equals(key))
      .slice(0, limit)
  }

  const indexed: Buffer[] = []
  for (const name of index?.pathsUnder('key', wrapBytes(text)) ?? []) if (indexed.push(name) === limit) break
  const [exists] = await readAllowed(source, db, [['EXISTS', typed]])
  consider(exists === 1 ? [typed, ...indexed] : indexed)

  const filter = { text, glob: false, type: null }
  const mirror = mirrorOf(source, db)
  await mirror?.catchUp()
  const scan = mirror?.scan(filter) ?? scanKeys(source, db, filter)
  const end = performance.now() + scanMilliseconds
  while (indexed.length < limit && !scan.isDone && performance.now() < end) {
    consider(await scan.next(keysPerStep))
    await setImmediate()
  }

  const names = best.map(({ key }) => new Uint8Array(key))
  const types = await typesOf(source, db, names)
  return { keys: names.flatMap((key, at) => (types[at] ? { key, type: types[at] } : [])) }
}
