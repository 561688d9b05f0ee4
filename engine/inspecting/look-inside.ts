import type { Bytes } from '../base/bytes'
import type { Keyspace } from '../keyspace/keyspace'
import { NO_BLOCK } from '../memory/heap'
import { HashTable } from '../structures/hash-table'
import { Intset } from '../structures/intset'
import { Listpack } from '../structures/listpack'
import { Quicklist } from '../structures/quicklist'
import type { StreamRanks } from '../structures/stream/ranks'
import { HashValue } from '../values/hash'
import { ListValue } from '../values/list'
import { SetValue } from '../values/set'
import { SortedSetValue } from '../values/sorted-set'
import { StreamValue } from '../values/stream'
import { StringValue } from '../values/string'
import { valueAt } from '../values/value-types'
import { repeating, type EntryRoles } from './entry-roles'
import { IntsetBlock } from './intset-block'
import { ListpackBlock } from './listpack-block'
import { QuicklistChain, StreamChain, type NodeChain } from './node-chains'
import type { PackedBlock } from './packed-block'
import { SkiplistView } from './skiplist-view'
import { stringLayout, type StringPart } from './string-layout'
import { TableView } from './table-view'

/** Views of the structures that hold a value. A large sorted set has two, and a missing or opaque value none. */
export interface Inside {
  allocations?: StringPart[][]
  block?: PackedBlock
  chain?: NodeChain
  ranks?: StreamRanks
  table?: TableView
  skiplist?: SkiplistView
}

type Collection = HashValue | ListValue | SetValue | SortedSetValue

/** Changes nothing at all: it does not even remove a key whose time has passed. */
export function lookInside({ space, databases }: Keyspace, db: number, key: Bytes): Inside {
  const cell = databases[db]?.table.cells.find(key) ?? NO_BLOCK
  if (cell === NO_BLOCK) return {}
  const value = valueAt(space, cell)
  if (value instanceof StringValue) return { allocations: stringLayout(value) }
  if (value instanceof StreamValue)
    return { chain: new StreamChain(value.stream.log), ranks: value.stream.log.ranks }
  const isCollection =
    value instanceof HashValue ||
    value instanceof ListValue ||
    value instanceof SetValue ||
    value instanceof SortedSetValue
  return isCollection ? insideCollection(value) : {}
}

function insideCollection(value: Collection): Inside {
  const { structure } = value
  if (structure instanceof Listpack) return { block: new ListpackBlock(structure.bytes, rolesIn(value)) }
  if (structure instanceof Intset) return { block: new IntsetBlock(structure) }
  if (structure instanceof Quicklist) return { chain: new QuicklistChain(structure.nodes) }
  if (structure instanceof HashTable) return { table: new TableView(structure) }
  return { skiplist: new SkiplistView(structure), table: new TableView(structure.table) }
}

function rolesIn({ type, encoding }: Collection): EntryRoles {
  if (encoding === 'listpackex') return repeating('field', 'value', 'expiry')
  if (type === 'hash') return repeating('field', 'value')
  if (type === 'zset') return repeating('member', 'score')
  return repeating(type === 'set' ? 'member' : 'element')
}
