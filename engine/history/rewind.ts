import { Bytes } from '../base/bytes'
import type { TypeName } from '../values/cell'
import { ListValue } from '../values/list'
import { StreamValue } from '../values/stream'
import { StringValue } from '../values/string'
import type { Value } from '../values/value'
import type { ValueSpace } from '../values/value-space'
import { copyValue, createValue } from '../values/value-types'
import { matches, type Step } from './change'
import { rewindStream } from './rewind-stream'

/**
 * A new value, as `base` was before the steps, which come newest first. It is for the steps that no command
 * takes back: a string's growth, the middle of a list, and all of a stream's.
 */
export function rewind(
  space: ValueSpace,
  type: TypeName,
  base: Value | undefined,
  steps: readonly Step[],
): Value {
  if (type === 'stream')
    return rewindStream(space, base instanceof StreamValue ? base.stream : undefined, steps)
  const value = base
    ? copyValue(base, Bytes.empty)
    : createValue<Value>(space, Bytes.empty, type === 'list' ? ListValue : StringValue)
  if (value instanceof ListValue) rewindList(value, steps)
  else if (value instanceof StringValue) rewindString(value, steps)
  return value
}

function rewindString(value: StringValue, steps: readonly Step[]): void {
  for (const { before, was, at } of steps) {
    value.resize(was)
    if (before!.length > 0) value.write(at, before!.head)
  }
}

export function holdsItem(list: ListValue, { at, after }: Step): boolean {
  let holds = false
  if (after && at < list.length) list.range(at, 1, (element) => (holds = matches(after, element)))
  return holds
}

/** In a list that has changed since, no element goes but the one that the step put there. */
function rewindList(list: ListValue, steps: readonly Step[]): void {
  for (const step of steps) {
    const removes = step.before && step.after ? step.at < list.length : holdsItem(list, step)
    if (!removes && step.after && !step.before) list.removeMatches(step.after.head, 'head', 1)
    else list.splice(Math.min(step.at, list.length), removes, step.before?.head)
  }
}
