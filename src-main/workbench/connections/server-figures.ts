import type { ServerFigures } from '../../api/connections'
import type { RemoteSource } from '../../sources/remote'
import { infoField, textOf } from '../../sources/remote/words'

export async function readFigures(remote: RemoteSource): Promise<ServerFigures> {
  const nodes = remote.lacks('INFO') ? [] : remote.nodes()
  const replies = await Promise.all(nodes.map((node) => node.run(0, ['INFO'])))
  const sum = (name: string): number | null => {
    const figures = replies.map((reply) => infoField(reply, name)).filter(Boolean)
    return figures.length > 0 ? figures.reduce((total, figure) => total + Number(figure), 0) : null
  }
  const keyCounts = Array<number>(remote.server.databases).fill(0)
  for (const reply of replies)
    for (const [, db, keys] of textOf(reply).matchAll(/^db(\d+):keys=(\d+)/gm))
      if (Number(db) < keyCounts.length) keyCounts[Number(db)]! += Number(keys)
  return {
    keyCounts: replies.length > 0 ? keyCounts : [],
    clients: sum('connected_clients'),
    commandsPerSecond: sum('instantaneous_ops_per_sec'),
    memoryBytes: sum('used_memory'),
  }
}
