import { t } from '../../../language'
import type { KeyOrder } from '../../api/keys'
import type { Source } from '../../sources/source'
import { Refusal } from '../refusal'
import { textOf } from './describe-key'

type Measure = Exclude<KeyOrder['by'], 'name'>

const commands = { size: ['MEMORY', 'USAGE'], ttl: ['PEXPIRETIME'], idle: ['OBJECT', 'IDLETIME'] }
/** In Unix seconds. */
const endOfTime = 2 ** 44

/**
 * For each key a number that sorts as the measure does, is not negative, and stays the same as time passes.
 * Null for a key that has gone.
 */
export async function measureKeys(
  source: Source,
  db: number,
  measure: Measure,
  keys: readonly Uint8Array[],
): Promise<(number | null)[]> {
  const [time, ...answers] = await source.runAll(db, [
    ['TIME'],
    ...keys.map((key) => [...commands[measure], key]),
  ])
  const secondsLeft = endOfTime - Number(textOf((time as Buffer[])[0]))
  return answers.map((answer) => {
    if (answer === null || answer === -2) return null
    if (answer === -1) return Infinity
    return Number(answer) + (measure === 'idle' ? secondsLeft : 0)
  })
}

export async function expectIdleTimes(source: Source): Promise<void> {
  const [, policy] = (await source.run(0, ['CONFIG', 'GET', 'maxmemory-policy'])) as Buffer[]
  if (!textOf(policy).endsWith('lfu')) return
  throw new Refusal(
    'refused',
    t('Under an LFU eviction policy the store keeps no idle times. Sort by something else.'),
  )
}
