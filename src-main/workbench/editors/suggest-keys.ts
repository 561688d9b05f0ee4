import { setImmediate as yieldToApps } from 'node:timers/promises'
import type { Input, Output } from '../../api'
import type { SuggestedKey } from '../../api/editors/combine'
import type { Source } from '../../sources/source'
import { mirrorOf } from '../browsing/name-mirror'
import { typesOf } from '../keys/scan-keys'
import { globContaining } from '../typed-input'
import { sortNames } from './name-order'
import { originCursor } from './scan'

const keysPerStep = 500
const stepsPerRequest = 100
const enough = 50
const mostAskedOfServer = 5000

export async function suggestKeys(
  source: Source,
  { db, key: own, types, text, cursor: from }: Input<'combine.suggest'>,
): Promise<Output<'combine.suggest'>> {
  async function wanted(names: Buffer[]): Promise<SuggestedKey[]> {
    const others = names.filter((name) => !name.equals(own))
    const found = await typesOf(source, db, others)
    return others.flatMap((name, at) => {
      const type = types.find((type) => type === found[at])
      return type ? { name, type } : []
    })
  }

  const mirror = mirrorOf(source, db)
  if (mirror) {
    // A server is not scanned as the user types: the names come from what its tree has found.
    await mirror.catchUp()
    const scan = mirror.scan({ text, glob: false, type: null })
    const keys = await wanted([Buffer.from(text)])
    for (
      let asked = 0;
      !scan.isDone && keys.length < enough && asked < mostAskedOfServer;
      await yieldToApps()
    ) {
      const names = (await scan.next(keysPerStep)).filter((name) => !name.equals(text) && !name.equals(own))
      const known = await mirror.typesOf(names)
      keys.push(
        ...(await wanted(sortNames(names.filter((_, at) => types.some((type) => type === known[at]))))),
      )
      asked += names.length
    }
    return { keys, cursor: null }
  }

  const options = ['COUNT', keysPerStep, 'MATCH', globContaining(text)]
  const found: Buffer[] = []
  let cursor = from ?? originCursor
  for (let step = 0; step < stepsPerRequest && found.length < enough; step++) {
    await yieldToApps()
    const scan = ['SCAN', cursor, ...options, ...(types.length === 1 ? ['TYPE', ...types] : [])]
    const [next, names] = (await source.run(db, scan)) as [Buffer, Buffer[]]
    for (const { name } of await wanted(names.filter((name) => !name.equals(text))))
      found.push(Buffer.from(name))
    cursor = next.toString()
    if (cursor === originCursor) break
  }
  const exact = from === null ? [Buffer.from(text)] : []
  return {
    keys: await wanted([...exact, ...sortNames(found)]),
    cursor: cursor === originCursor ? null : cursor,
  }
}
