import { Bytes } from '../base/bytes'
import { formatDouble } from '../base/double'
import type { Content, ElementChange } from '../comparing/element-change'
import { describeFields, describePending, describePlace } from '../comparing/stream-changes'
import { describeExpiry } from '../comparing/deadlines'
import { partsOf, valueChanges } from '../comparing/value-changes'
import { unpackCounters } from '../values/stream/counters'
import { unpackWords } from '../values/stream/reports'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { destroyValue } from '../values/value-types'
import { isWhole, type Kept, type KeyEdit, type KeyState, type Step } from './change'
import { openKept } from './kept-value'

/** One difference that a change made, as it is shown. A side that lacks the part is undefined. */
export interface Element {
  part: Exclude<ElementChange['part'], 'type' | 'expiry'> | 'bytes'
  name: Kept
  before: Kept | undefined
  after: Kept | undefined
  /** Those that made it, where it can be taken back without the rest of the change. */
  steps?: Step[]
}

const NAMED = new Set<Step['kind']>(['field', 'member', 'score'])

function kept(content: Content): Kept {
  const head = typeof content === 'string' ? Bytes.of(content) : content
  return { head, length: head.length }
}

const NOTHING = kept('')

/** All but those of a collection that came or went whole, which take `visitElements`. */
export function elementsInSteps({ steps, before, after }: KeyEdit): Element[] {
  const runs = new Map<unknown, Step[]>()
  for (const step of steps) {
    const isNamed = step.name && isWhole(step.name) && step.kind !== 'moved'
    const subject = isNamed ? `${step.kind}:${step.name!.head.toString()}` : step
    if (!runs.get(subject)?.push(step)) runs.set(subject, [step])
  }
  // Every entry moves the counters, which is news only when nothing else happens.
  const isNews = ([step]: Step[]): boolean => step!.kind !== 'counters' || steps.length === 1
  return [...runs.values()].filter(isNews).flatMap((run) => {
    const step = { ...run.at(-1)!, before: run[0]!.before, was: run[0]!.was }
    if (step.kind !== 'whole')
      return describe(step).map((each) => (NAMED.has(step.kind) ? { ...each, steps: run } : each))
    const sides = {
      before: before?.type === 'string' ? step.before : undefined,
      after: after?.type === 'string' ? step.after : undefined,
    }
    return sides.before || sides.after ? [{ part: 'value', name: NOTHING, ...sides }] : []
  })
}

/** Their bytes are good only during the visit. */
export function visitElements(change: KeyEdit, space: ValueSpace, visit: (element: Element) => void): void {
  elementsInSteps(change).forEach((element) => visit(element))
  const whole = change.steps.find(({ kind }) => kind === 'whole')
  const open = (state: KeyState | undefined, content: Kept | undefined): Value | undefined =>
    state && state.type !== 'string' && content && isWhole(content)
      ? openKept(space, state.type, content.head)
      : undefined
  const [before, after] = [open(change.before, whole?.before), open(change.after, whole?.after)]
  const show = (found: ElementChange | undefined, isRemoved = false): void => {
    if (!found) return
    const [was, is] = (isRemoved ? [found.after, found.before] : [found.before, found.after]).map((side) =>
      side === undefined ? side : kept(side),
    )
    visit({ part: found.part as Element['part'], name: kept(found.name), before: was, after: is })
  }
  if (before && before.type === after?.type) for (const found of valueChanges(before, after)) show(found)
  else {
    for (const found of before ? partsOf(before) : []) show(found, true)
    for (const found of after ? partsOf(after) : []) show(found)
  }
  for (const value of [before, after]) if (value) destroyValue(value)
}

function describe(step: Step): Element[] {
  const { kind, name = NOTHING, before, after, was, is, at } = step
  switch (kind) {
    case 'field': {
      const [from, to] = [was, is].map((time) => kept(describeExpiry(time || undefined)))
      const isRetimed = after !== undefined && !Object.is(was, is)
      const isSame = before && after && isWhole(after) && before.head.equals(after.head)
      return [
        ...(isRetimed && isSame ? [] : [{ part: 'field' as const, name, before, after }]),
        ...(isRetimed ? [{ part: 'field expiry' as const, name, before: before && from, after: to }] : []),
      ]
    }
    case 'member':
      return [{ part: 'member', name, before, after }]
    case 'score': {
      const [from, to] = [was, is].map((score) =>
        Number.isNaN(score) ? undefined : kept(formatDouble(score)),
      )
      return [{ part: 'member', name, before: from, after: to }]
    }
    case 'head':
    case 'tail':
    case 'item':
      return [{ part: 'element', name: kept(String(at)), before, after }]
    case 'range':
      return before!.length + after!.length > 0
        ? [{ part: 'bytes', name: kept(String(at)), before: before!.length > 0 ? before : undefined, after }]
        : []
    case 'entry':
      return [inStream('entry', step, describeFields)]
    case 'counters': {
      const [from, to] = [before!, after!].map(({ head }) => kept(unpackCounters(head).lastId.toBytes()))
      return [{ part: 'last ID', name: kept(''), before: from, after: to }]
    }
    case 'group':
      return [inStream('group', step, ([id]) => describePlace(String(id)))]
    case 'consumer':
      return [inStream('consumer', step, () => '')]
    case 'pending':
      return [
        inStream('pending', step, ([, deliveries, owner]) =>
          describePending(owner?.toString(), String(deliveries)),
        ),
      ]
    default:
      return []
  }
}

function inStream(part: Element['part'], step: Step, wording: (words: Bytes[]) => Content): Element {
  const [before, after] = [step.before, step.after].map((side) => {
    const shown = side && kept(wording(unpackWords(side.head)))
    return shown && !isWhole(side) ? { ...shown, length: side.length } : shown
  })
  return { part, name: kept(unpackWords((step.name ?? NOTHING).head).join(' ')), before, after }
}
