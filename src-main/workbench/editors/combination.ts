import type { JobControl } from '../../../engine'
import { t } from '../../../language'
import type { Combination } from '../../api/editors/combine'
import type { Command, Source } from '../../sources/source'
import { orOlder } from '../browsing/abilities'
import { Pace } from '../browsing/pace'
import { escapeBytes } from '../escaped-text'
import { typeFrom } from '../keys/describe-key'
import { Refusal } from '../refusal'
import { parseScore } from '../typed-input'
import { OpenKey, type Size } from './open-key'
import { originCursor, scanStep } from './scan'
import { membership } from './set'

export interface Scored {
  member: Buffer
  score: number
}

/** One of the keys. `key` is null if it does not exist, and so has no members. */
interface Operand extends Size {
  key: OpenKey | null
  weight: number
}

const verbs = { intersect: 'INTER', unite: 'UNION', subtract: 'DIFF' }

/** Infinity less itself, or times zero, counts as zero. */
const orZero = (score: number): number => (Number.isNaN(score) ? 0 : score)

const aggregates: Record<Combination['aggregate'], (held: number, added: number) => number> = {
  SUM: (held, added) => orZero(held + added),
  MIN: (held, added) => (added < held ? added : held),
  MAX: (held, added) => (added > held ? added : held),
}

export function storeCommand(request: Combination, target: Uint8Array): Command {
  const { type, operation, key, others, aggregate } = request
  if (type === 'set') return [`S${verbs[operation]}STORE`, target, key, ...others]
  const scoring = operation === 'subtract' ? [] : ['WEIGHTS', ...weightsOf(request), 'AGGREGATE', aggregate]
  return [`Z${verbs[operation]}STORE`, target, 1 + others.length, key, ...others, ...scoring]
}

/**
 * Hands the result's members to `visit` a batch at a time, until it answers false. SINTER and its kin would
 * build all of it at once and hold up the store, so this scans the keys and looks each batch up in the others.
 */
export async function walkResult(
  source: Source,
  request: Combination,
  { signal, onProgress }: JobControl,
  visit: (batch: Scored[]) => boolean,
): Promise<{ changedMeanwhile: boolean }> {
  const opened: OpenKey[] = []
  try {
    const operands = await openOperands(source, request, opened)
    const { operation } = request
    // Also the order in which Redis adds scores up, which shows in their last digits.
    if (operation !== 'subtract') operands.sort((a, b) => a.length - b.length)
    const scanned = operation === 'unite' ? operands : operands.slice(0, 1)
    const total = scanned.reduce((sum, { length }) => sum + length, 0)
    const pace = new Pace(source)
    let read = 0
    for (const [nth, { key, batch }] of scanned.entries()) {
      let cursor = originCursor
      while (key) {
        const { next, names } = await pace.step(() => scanStep(key, cursor, batch, null))
        signal?.throwIfAborted()
        const scores = await Promise.all(operands.map((operand) => scoresIn(operand.key, names)))
        const members = names.flatMap((member, at) => {
          const own = scores.map((column) => column[at] ?? null)
          return belongs(operation, own, nth) ? { member, score: scoreOf(request, operands, own) } : []
        })
        if (!visit(members)) return { changedMeanwhile: false }
        read += names.length
        onProgress?.({ fraction: Math.min(1, read / total), keys: read })
        cursor = next
        if (cursor === originCursor) break
      }
    }
    return { changedMeanwhile: opened.some(({ heardVersion }) => heardVersion > 0) }
  } finally {
    for (const key of opened) key.dispose()
  }
}

async function openOperands(source: Source, request: Combination, opened: OpenKey[]): Promise<Operand[]> {
  const weights = weightsOf(request).map(toNumber)
  const operands: Operand[] = []
  for (const [nth, name] of [request.key, ...request.others].entries()) {
    const type = typeFrom(await source.run(request.db, ['TYPE', name]))
    if (type !== null && type !== 'set' && type !== request.type) {
      throw new Refusal(
        'invalid',
        t('{name} is of a type that cannot be combined.', { name: escapeBytes(Buffer.from(name)) }),
      )
    }
    const key = type && new OpenKey(source, request.db, Buffer.from(name), type)
    if (key) opened.push(key)
    operands.push({ key, weight: weights[nth]!, ...(key ? await key.size() : { length: 0, batch: 1 }) })
  }
  return operands
}

/** `scores` are the member's in each key, and it was met in the `nth`. A union counts it in the first that has it. */
function belongs(operation: Combination['operation'], scores: (number | null)[], nth: number): boolean {
  if (operation === 'intersect') return !scores.includes(null)
  const has = (score: number | null): boolean => score !== null
  return (operation === 'unite' ? scores.findIndex(has) : scores.findLastIndex(has)) === nth
}

function scoreOf(
  { operation, aggregate }: Combination,
  operands: Operand[],
  scores: (number | null)[],
): number {
  const weighed = scores.flatMap((score, nth) => {
    if (score === null) return []
    const product = score * operands[nth]!.weight
    return nth === 0 || operation === 'unite' ? orZero(product) : product
  })
  return weighed.reduce(aggregates[aggregate])
}

async function scoresIn(key: OpenKey | null, members: Buffer[]): Promise<(number | null)[]> {
  if (!key || members.length === 0) return []
  if (key.type === 'set') return (await membership(key, members)).map((has) => has || null)
  const scores = await orOlder(
    key.source,
    'ZMSCORE',
    () => key.read<(Buffer | null)[]>('ZMSCORE', ...members),
    () => key.readAll<(Buffer | null)[]>(members.map((member) => key.command('ZSCORE', member))),
  )
  return scores.map((score) => score && toNumber(score.toString()))
}

function weightsOf({ operation, others, weights }: Combination): string[] {
  return Array.from({ length: 1 + others.length }, (_, nth) => {
    const typed = operation === 'subtract' ? '' : weights[nth]?.trim()
    return typed ? parseScore(typed) : '1'
  })
}

function toNumber(score: string): number {
  return Number(score.replace('inf', 'Infinity'))
}
