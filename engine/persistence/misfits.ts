import type { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { HashValue, NEVER } from '../values/hash'
import { isModuleType, OpaqueValue } from '../values/opaque'
import { SortedSetValue } from '../values/sorted-set'
import { StreamValue } from '../values/stream'
import type { Value } from '../values/value'
import { Version } from './format'
import { quoteName } from './reading/notices'
import { knows, TARGETS, type Target } from './targets'
import { hasDisputedElement } from './writing/disputed-elements'
import { hasTypeOf } from './writing/opaque'
import { STREAM_FEATURES } from './writing/stream'
import { wouldLoseMinusZero } from './writing/values'
import type { WriterOptions } from './writing/snapshot-writer'

const NAMES_KEPT = 100
const NAMES_IN_MESSAGE = 5

/** Each ends a sentence that begins with the server's name. */
const CONSEQUENCES = {
  'field-expiry': 'has no expiry for hash fields, so the fields would stay for good',
  'stream-counters': 'does not count the entries that a stream was given, has lost or has delivered',
  'consumer-activity': 'does not keep when a consumer last got an entry',
  'released-entries':
    'has no released entries (XNACK), so they would be pending for a consumer named "released"',
  producers: 'has no idempotent producers, so their tokens and settings would be left out',
  'minus-zero': 'may turn a score of -0 into 0',
  'newer-types': 'has no arrays or vector sets, so their keys would be left out',
  modules: 'needs a module for each of these types, and refuses the whole file without it',
  libraries: 'has no functions, so the libraries would be left out',
}
const NEEDS_TARGET =
  'Servers disagree on how a stream field or value of exactly 16,378, 2,097,146 or 268,435,450 bytes is stored, so one must be chosen'

/** What a user can choose to do without. */
export type Loss = keyof typeof CONSEQUENCES
export const LOSSES = Object.keys(CONSEQUENCES) as Loss[]

/** One way in which data does not suit the server that it is written for. */
export interface Misfit {
  kind: Loss | 'needs-target'
  /** A sentence without its full stop. */
  problem: string
  /** Of the keys concerned, or the libraries. */
  count: number
  /** The first of those keys, quoted, with any database but 0. */
  names: string[]
}

export function describeMisfit({ problem, count, names }: Misfit): string {
  const shown = names.slice(0, NAMES_IN_MESSAGE)
  if (shown.length === 0) return `${problem}.`
  const more = count > shown.length ? ` and ${(count - shown.length).toLocaleString('en')} more` : ''
  return `${problem}: ${shown.join(', ')}${more}.`
}

/** Nothing was written, because it would not have been whole. The message has a line for each misfit. */
export class MisfitError extends Error {
  constructor(readonly misfits: Misfit[]) {
    super(misfits.map(describeMisfit).join('\n'))
  }
}

/** Gathers what a target cannot hold, from the keys that it is shown. */
export class MisfitList {
  private readonly byKind = new Map<Misfit['kind'], Misfit>()
  private readonly target: Target | undefined
  /** Then no server's way of storing things matters. */
  private readonly isText: boolean

  constructor({ libraries }: Keyspace, { target, selects, text }: WriterOptions) {
    this.target = target
    this.isText = text !== undefined
    if (!selects && libraries.sources.length > 0 && !knows(target, Version.redis70))
      this.misfitOf('libraries').count = libraries.sources.length
  }

  get all(): Misfit[] {
    return [...this.byKind.values()]
  }

  check(db: number, key: Bytes, value: Value): void {
    for (const kind of kindsOf(value, this.target)) {
      if (kind === 'needs-target' && this.isText) continue
      const misfit = this.misfitOf(kind)
      const type = value instanceof OpaqueValue ? ` (${value.typeName})` : ''
      if (misfit.count++ < NAMES_KEPT)
        misfit.names.push(`${quoteName(key)}${type}${db === 0 ? '' : ` in db${db}`}`)
    }
  }

  private misfitOf(kind: Misfit['kind']): Misfit {
    const server = this.target ? TARGETS[this.target].name : 'The server'
    const problem = kind === 'needs-target' ? NEEDS_TARGET : `${server} ${CONSEQUENCES[kind]}`
    if (!this.byKind.has(kind)) this.byKind.set(kind, { kind, problem, count: 0, names: [] })
    return this.byKind.get(kind)!
  }
}

function kindsOf(value: Value, target: Target | undefined): Misfit['kind'][] {
  if (!hasTypeOf(target, value)) return ['newer-types']
  if (value instanceof OpaqueValue) return isModuleType(value.typeName) ? ['modules'] : []
  if (value instanceof StreamValue) {
    const { stream } = value
    if (!target) return [...stream.log.nodes()].some(hasDisputedElement) ? ['needs-target'] : []
    const lost = STREAM_FEATURES.filter(({ version, isIn }) => !knows(target, version) && isIn(stream))
    return lost.map(({ name }) => name)
  }
  if (value instanceof HashValue && !knows(target, Version.redis74) && target !== 'valkey-9')
    return value.earliestMemberExpiry === NEVER ? [] : ['field-expiry']
  if (value instanceof SortedSetValue && !knows(target, Version.redis70))
    return wouldLoseMinusZero(value) ? ['minus-zero'] : []
  return []
}
