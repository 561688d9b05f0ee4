import type { Excerpt } from '../../src-main/api/common'
import { useWorkspace } from '../shell/workspace'

/** A name that was too long to keep whole cannot be opened from here. */
export function isWhole({ head, length }: Excerpt): boolean {
  return head.length === length
}

export function openKey(db: number, name: Excerpt | undefined): void {
  const workspace = useWorkspace()
  if (name && isWhole(name)) workspace.reveal({ ...workspace.database, db, key: name.head })
}
