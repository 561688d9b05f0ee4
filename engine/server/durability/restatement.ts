import { asWholeKey } from '../../commands/table/logging'
import type { Keyspace } from '../../keyspace/keyspace'
import type { LoggedCommand } from '../../persistence/append-log/log-writer'

/** Commands that make any store hold just what this one does, each with its database if it needs one. */
export function commandsThatRebuild(keyspace: Keyspace): [db: number | undefined, command: LoggedCommand][] {
  const { databases, libraries, space } = keyspace
  const commands: [number | undefined, LoggedCommand][] = [
    [undefined, ['FLUSHALL']],
    [undefined, ['FUNCTION', 'FLUSH']],
  ]
  for (const source of libraries.sources) commands.push([undefined, ['FUNCTION', 'LOAD', source]])
  for (const { index, table } of databases)
    table.cells.forEach((cell) => commands.push([index, asWholeKey(keyspace, index, space.cells.name(cell))]))
  return commands
}
