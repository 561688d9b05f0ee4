import { t } from '../../../language'
import type { Source, SourceNode } from '../../sources/source'
import { Refusal } from '../refusal'

/** The node at `address`, or all of them for null. */
export function nodesOf(source: Source, address: string | null): SourceNode[] {
  const all = source.nodes?.() ?? [{ address: '', run: (db, command) => source.run(db, command) }]
  const chosen = all.filter((node) => address === null || node.address === address)
  if (address !== null && chosen.length === 0)
    throw new Refusal('gone', t('{address} is no longer a primary.', { address }))
  return chosen
}

export function offers(source: Source, command: string): boolean {
  return !source.lacks?.(command)
}

export function demand(source: Source, command: string): void {
  const reason = source.lacks?.(command)
  if (reason) throw new Refusal('refused', reason)
}
