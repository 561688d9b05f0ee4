import type { KeyAtHand } from '../../../../engine'
import { t } from '../../../../language'
import type { KeyOrder } from '../../../api/keys'
import type { Source } from '../../../sources/source'
import { readAllowed } from '../../browsing/abilities'
import { Refusal } from '../../refusal'
import { millisecondsOf } from '../key-edits'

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
  const isRelative = measure === 'ttl' && !!source.lacks?.('PEXPIRETIME')
  const command = isRelative ? ['PTTL'] : commands[measure]
  const [time, ...answers] = await readAllowed(source, db, [
    ['TIME'],
    ...keys.map((key) => [...command, key]),
  ])
  if (measure === 'ttl' && !isRelative && source.lacks?.('PEXPIRETIME'))
    return measureKeys(source, db, measure, keys)
  const now = millisecondsOf(time)
  const offset = measure === 'idle' ? endOfTime - Math.floor(now / 1000) : isRelative ? now : 0
  return answers.map((answer) => {
    if (answer === null || answer === -2) return null
    if (answer === undefined) return measure === 'ttl' ? Infinity : 0
    return answer === -1 ? Infinity : Number(answer) + offset
  })
}

/** What `measureKeys` would give. */
export const measuresAtHand: Record<Measure, (key: KeyAtHand) => number> = {
  size: (key) => key.memoryBytes,
  ttl: (key) => key.expiresAt,
  idle: (key) => endOfTime - key.usedAt,
}

export async function expectMeasurable(source: Source, measure: Measure): Promise<void> {
  const lack = source.lacks?.(measure === 'ttl' ? 'PTTL' : commands[measure].join(' '))
  if (lack) throw new Refusal('refused', t('{reason} Sort by something else.', { reason: lack }))
  if (measure !== 'idle') return
  const [setting] = await readAllowed(source, 0, [['CONFIG', 'GET', 'maxmemory-policy']])
  if (!String((setting as Buffer[] | undefined)?.[1]).endsWith('lfu')) return
  throw new Refusal(
    'refused',
    t('Under an LFU eviction policy the store keeps no idle times. Sort by something else.'),
  )
}
