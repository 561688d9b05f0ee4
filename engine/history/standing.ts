import { Bytes } from '../base/bytes'
import { digestOfValue } from '../commands/admin/digest'
import { parseId } from '../commands/streams/ids'
import { dumpValue } from '../persistence/dump'
import type { Stream } from '../structures/stream/stream'
import { HashValue, NEVER } from '../values/hash'
import { ListValue } from '../values/list'
import { SetValue } from '../values/set'
import { SortedSetValue } from '../values/sorted-set'
import { StreamValue } from '../values/stream'
import { countersOf } from '../values/stream/counters'
import { deliveryOf, placeOf, unpackWords } from '../values/stream/reports'
import { StringValue } from '../values/string'
import type { Value } from '../values/value'
import { destroyValue } from '../values/value-types'
import { growthOf, isWhole, matches, type Kept, type Step } from './change'
import { openKept } from './kept-value'
import { holdsItem } from './rewind'

/** Whether the value, which is of the step's type, still is as the step left it. */
export function stands(value: Value, step: Step): boolean {
  const { kind, after, is, at } = step
  const name = step.name?.head ?? Bytes.empty
  if (kind === 'whole') return isWholly(value, step)
  if (value instanceof HashValue)
    return agree(after, value.get(name)) && (value.expiryOf(name) ?? NEVER) === (is || NEVER)
  if (value instanceof SetValue) return value.has(name) === (after !== undefined)
  if (value instanceof SortedSetValue) return value.scoreOf(name) === (Number.isNaN(is) ? undefined : is)
  if (value instanceof ListValue)
    return value.length === step.was + growthOf(step) && (!after || holdsItem(value, step))
  if (value instanceof StringValue)
    return (
      value.length === is && (after!.length === 0 || agree(after, value.bytes.slice(at, at + after!.length)))
    )
  return value instanceof StreamValue && streamStands(value.stream, step, unpackWords(name))
}

function agree(kept: Kept | undefined, held: Bytes | undefined): boolean {
  return kept && held ? matches(kept, held) : !kept && !held
}

/** Of a value that was too large to keep, only the length is known. Of one that was moved here, nothing. */
function isWholly(value: Value, { after, is }: Step): boolean {
  if (value instanceof StringValue) return !after || matches(after, value.bytes)
  if (!Number.isNaN(is) && value.length !== is) return false
  if (!after || !isWhole(after) || dumpValue(value).equals(after.head)) return true
  const kept = openKept(value.space, value.type, after.head)
  const isSame = digestOfValue(kept) === digestOfValue(value)
  destroyValue(kept)
  return isSame
}

function streamStands(stream: Stream, { kind, after }: Step, [name, subject]: Bytes[]): boolean {
  if (kind === 'counters') return agree(after, countersOf(stream))
  if (kind === 'entry') return !stream.log.find(parseId(name!)) === !after
  const group = stream.group(name!.toString())
  if (kind === 'group') return agree(after, group && placeOf(group))
  if (kind === 'consumer') return !group?.consumer(subject!.toString()) === !after
  const pending = group?.findPending(parseId(subject!))
  return agree(after, pending && deliveryOf(pending))
}
