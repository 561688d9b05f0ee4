import { parseInt64 } from '../base/int64'
import { NO_BLOCK } from '../memory/heap'
import { EMPTY_LISTPACK_BYTES } from '../structures/listpack'
import { NodeLimit } from '../structures/node-limit'
import { Quicklist } from '../structures/quicklist'
import { HashValue } from '../values/hash'
import { ListValue } from '../values/list'
import { SetValue } from '../values/set'
import { SortedSetValue } from '../values/sorted-set'
import type { Value } from '../values/value'

/** Up to this many times a limit is "just past" it. */
const JUST_PAST = 1.5
/** However high the settings are, no more of one key is read. */
const MOST_MEASURED = 20_000

/** A limit of the compact encoding that a value is past. */
export interface Overrun {
  setting: string
  measure: 'count' | 'longest' | 'size'
  used: number
  limit: number
}

/** The limit that a value passes furthest, if it has left its compact encoding and is far past none. */
export function overrunOf(value: Value): Overrun | null {
  const excess = ({ used, limit }: Overrun): number => used / limit
  const passed = limitsOf(value).filter(({ used, limit }) => used > limit)
  const [worst] = passed.sort((a, b) => excess(b) - excess(a))
  return worst && excess(worst) <= JUST_PAST ? worst : null
}

function limitsOf(value: Value): Overrun[] {
  if (!['hashtable', 'skiplist', 'quicklist'].includes(value.encoding)) return []
  if (value instanceof ListValue) return listLimits(value)
  const { length, space } = value
  const type = value.type as 'hash' | 'set' | 'zset'
  const against = (
    setting: keyof typeof space.limits,
    measure: Overrun['measure'],
    used: number,
  ): Overrun => ({
    setting,
    measure,
    used,
    limit: space.limits[setting],
  })
  const count = against(`${type}-max-listpack-entries`, 'count', length)
  const integers = against('set-max-intset-entries', 'count', length)
  const mostEntries = Math.max(count.limit, type === 'set' ? integers.limit : 0)
  if (length > Math.min(JUST_PAST * mostEntries, MOST_MEASURED)) return []

  let [longest, texts] = [0, 0]
  if (value instanceof HashValue)
    value.forEach((field, content) => (longest = Math.max(longest, field.length, content.length)))
  else if (value instanceof SortedSetValue)
    value.forEach((member) => (longest = Math.max(longest, member.length)))
  else if (value instanceof SetValue) {
    value.forEach((member) => {
      longest = Math.max(longest, member.length)
      if (parseInt64(member) === undefined) texts++
    })
    if (texts === 0) return [integers]
  }
  return [count, against(`${type}-max-listpack-value`, 'longest', longest)]
}

function listLimits({ structure, space, length }: ListValue): Overrun[] {
  if (!(structure instanceof Quicklist) || structure.nodes.nodeCount > MOST_MEASURED) return []
  const { nodes } = structure
  const { bytes, count } = new NodeLimit(space.limits)
  let packedBytes = EMPTY_LISTPACK_BYTES
  for (let node = nodes.head; node !== NO_BLOCK; node = nodes.neighbour(node, 'tail'))
    packedBytes += nodes.listpackBytes(node) - EMPTY_LISTPACK_BYTES
  const setting = 'list-max-listpack-size'
  return [
    { setting, measure: 'count', used: length, limit: count },
    { setting, measure: 'size', used: packedBytes, limit: bytes },
  ]
}
