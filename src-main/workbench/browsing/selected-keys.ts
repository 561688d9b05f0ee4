import { Bytes, matchesGlob, type JobControl } from '../../../engine'
import type { KeyQuery, SelectionMark } from '../../api/keys'
import type { Source } from '../../sources/source'
import { KeySelection } from '../keys/bulk/key-selection'
import { patternOf } from '../keys/key-filter'
import { countKeys, scanKeys, typesOf } from '../keys/scan-keys'
import { literalGlob } from '../typed-input'
import { Pace } from './pace'

const keysPerStep = 1000

/** The selected keys as a server has them now, since its tree may be behind. A key may come twice. */
export async function* selectedKeysOn(
  source: Source,
  { db, filter }: KeyQuery,
  marks: SelectionMark[],
  { signal, onProgress }: JobControl,
): AsyncGenerator<Buffer> {
  const pattern = patternOf(filter)
  const selection = new KeySelection(marks)
  const isWanted = (name: Buffer): boolean =>
    selection.has(Bytes.wrap(name)) && (!pattern || matchesGlob(Bytes.wrap(pattern), Bytes.wrap(name)))
  const pace = new Pace(source)
  const chosen = marks.filter(({ selected }) => selected)

  if (chosen.every(({ kind }) => kind === 'key')) {
    const named = chosen.map(({ path }) => Buffer.from(path)).filter(isWanted)
    for (let first = 0; first < named.length; first += keysPerStep) {
      const keys = named.slice(first, first + keysPerStep)
      const types = await pace.step(() => typesOf(source, db, keys))
      yield* keys.filter((_, at) => types[at] && types[at] === (filter.type ?? types[at]))
    }
    return
  }

  const inFolder = chosen.length === 1 && Buffer.from(`${literalGlob(chosen[0]!.path)}*`, 'latin1')
  const scan = scanKeys(source, db, inFolder && !pattern ? { ...filter, text: inFolder, glob: true } : filter)
  const { total } = await countKeys(source, db)
  for (let passed = keysPerStep, keys = 0; !scan.isDone; passed += keysPerStep) {
    const found = (await pace.step(() => scan.next(keysPerStep))).filter(isWanted)
    yield* found
    onProgress?.({ fraction: Math.min(1, passed / (total || 1)), keys: (keys += found.length) })
    signal?.throwIfAborted()
  }
}
