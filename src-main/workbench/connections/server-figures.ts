import type { ServerFigures } from '../../api/connections'
import type { RemoteSource } from '../../sources/remote'
import { infoField, textOf } from '../../sources/replies'

const mostDatabasesCounted = 65_536

export async function readFigures(remote: RemoteSource): Promise<ServerFigures> {
  const nodes = remote.lacks('INFO') ? [] : remote.nodes()
  const replies = await Promise.all(nodes.map((node) => node.run(0, ['INFO'])))
  const sum = (name: string): number | null => {
    const figures = replies.map((reply) => infoField(reply, name)).filter(Boolean)
    return figures.length > 0 ? figures.reduce((total, figure) => total + Number(figure), 0) : null
  }
  const keyCounts = [0]
  for (const reply of replies)
    for (const [, db, keys] of textOf(reply).matchAll(/^db(\d+):keys=(\d+)/gm))
      if (Number(db) < mostDatabasesCounted)
        keyCounts[Number(db)] = (keyCounts[Number(db)] ?? 0) + Number(keys)
  return {
    keyCounts: replies.length > 0 ? Array.from(keyCounts, (count?: number) => count ?? 0) : [],
    clients: sum('connected_clients'),
    commandsPerSecond: sum('instantaneous_ops_per_sec'),
    memoryBytes: sum('used_memory'),
  }
}
