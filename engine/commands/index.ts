import { admin } from './admin'
import { bitmaps } from './bitmaps'
import { connection } from './connection'
import { geo } from './geo'
import { hashes } from './hashes'
import { hyperLogLogs } from './hyperloglog'
import { keys } from './keys'
import { lists } from './lists'
import { pubSub } from './pub-sub'
import { scripting } from './scripting'
import { sets } from './sets'
import { sorting } from './sort'
import { sortedSets } from './sorted-sets'
import { streams } from './streams'
import { strings } from './strings'
import { CommandTable } from './table/command-table'
import { transactions } from './transactions'

export const commandTable = new CommandTable([
  keys,
  strings,
  hashes,
  lists,
  sets,
  sortedSets,
  geo,
  streams,
  bitmaps,
  hyperLogLogs,
  sorting,
  pubSub,
  transactions,
  scripting,
  connection,
  admin,
])
