import type { Bytes } from '../base/bytes'
import { commandTable } from '../commands'
import { Args } from '../commands/args'
import { keyPositions } from '../commands/table/key-specs'

export type KeyUse = 'read' | 'write'

/** Commands that write one of their keys, and only read the others. */
const WRITES_FIRST = new Set([
  ...['sunionstore', 'sinterstore', 'sdiffstore', 'zunionstore', 'zinterstore', 'zdiffstore'],
  ...['zrangestore', 'geosearchstore', 'bitop', 'pfmerge'],
])
const READS_FIRST = new Set(['copy', 'sort', 'georadius', 'georadiusbymember'])

/** Tells of each key that a command reads or writes. A script's keys are left to the commands that it runs. */
export function visitKeyUses(words: readonly Bytes[], visit: (key: Bytes, use: KeyUse) => void): void {
  const args = new Args(words)
  const command = commandTable.lookUp(args)
  if (!command) return
  const { name, is, keys, group } = command
  if (!(is.write || is.readonly) || group === 'scripting') return
  const positions = keyPositions(keys, args) ?? []
  for (let nth = 0; nth < positions.length; nth++) {
    const onlyReads = !is.write || (nth === 0 ? READS_FIRST : WRITES_FIRST).has(name)
    visit(args.at(positions[nth]!), onlyReads ? 'read' : 'write')
  }
}
