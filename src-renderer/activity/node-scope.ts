import { t } from '../../language'
import type { Column } from '../ui/grid'

export interface NodeScope {
  source: string
  /** One primary of a cluster, or null for all that there are. */
  node: string | null
  isCluster: boolean
}

/** Rows need to say where they are from only while several nodes are shown. */
export function nodeColumns({ node, isCluster }: NodeScope): Column<{ node: string }>[] {
  if (!isCluster || node !== null) return []
  return [{ id: 'node', title: t('Node'), width: 132, muted: true, text: (row) => row.node }]
}
