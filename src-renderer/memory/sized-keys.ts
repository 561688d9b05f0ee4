import { t } from '../../language'
import type { SizedKey } from '../../src-main/api/memory'
import { showName } from '../keys/key-name'
import { useWorkspace } from '../shell/workspace'
import { bytesToText } from '../ui/bytes'
import { formatSize } from '../ui/format'
import type { Column } from '../ui/grid'

const percent = new Intl.NumberFormat('en-US', { style: 'percent', minimumFractionDigits: 1 })

/** `12.5%`, `<0.1%` */
export function formatShare(share: number): string {
  return share > 0 && share < 0.001 ? `<${percent.format(0.001)}` : percent.format(share)
}

export function idOfKey({ db, name }: SizedKey): string {
  return `${db}/${name.length}/${bytesToText(name.head)}`
}

/** A name that was too long to keep whole cannot be opened from here. */
export function canOpen({ name }: SizedKey): boolean {
  return name.head.length === name.length
}

export function openKey(sized: SizedKey): void {
  const workspace = useWorkspace()
  if (canOpen(sized)) workspace.reveal({ ...workspace.database, db: sized.db, key: sized.name.head })
}

/** The columns that each list of keys starts with. */
export function keyColumns(showsDatabase: boolean): Column<SizedKey>[] {
  const database: Column<SizedKey> = {
    id: 'db',
    title: t('Database'),
    width: 76,
    muted: true,
    text: ({ db }) => `db${db}`,
  }
  return [
    { id: 'name', title: t('Key'), width: 130, grow: 2, text: ({ name }) => showName(name.head) },
    ...(showsDatabase ? [database] : []),
    {
      id: 'memory',
      title: t('Memory'),
      width: 84,
      numeric: true,
      text: (row) => formatSize(row.memoryBytes),
    },
  ]
}
