import { admin } from './admin'
import { connection } from './connection'
import { keys } from './keys'
import { lists } from './lists'
import { sets } from './sets'
import { strings } from './strings'
import { CommandTable } from './table/command-table'
import { transactions } from './transactions'

export const commandTable = new CommandTable([keys, strings, lists, sets, transactions, connection, admin])
