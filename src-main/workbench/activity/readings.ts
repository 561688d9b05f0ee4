import type { Reading } from '../../api/activity'

/** What one node's INFO says at one moment. */
export interface Gauges {
  /** On a clock that only goes forward. */
  at: number
  runId: string
  connections: number
  commands: number
  hits: number
  misses: number
  memoryBytes: number
  clients: number
}

/** One node between two moments. The first three are per second. */
export type Rates = Pick<Gauges, 'commands' | 'hits' | 'misses' | 'memoryBytes' | 'clients'>

export function parseGauges(info: string, at: number): Gauges {
  const field = (name: string): string => new RegExp(`^${name}:(\\w+)`, 'm').exec(info)?.[1] ?? ''
  return {
    at,
    runId: field('run_id'),
    connections: Number(field('total_connections_received')),
    commands: Number(field('total_commands_processed')),
    hits: Number(field('keyspace_hits')),
    misses: Number(field('keyspace_misses')),
    memoryBytes: Number(field('used_memory')),
    clients: Number(field('connected_clients')),
  }
}

const counters = ['connections', 'commands', 'hits', 'misses'] as const

/** After CONFIG RESETSTAT or a restart, what has been counted since is all that is known. */
export function ratesBetween(before: Gauges, after: Gauges): Rates {
  const wasReset = before.runId !== after.runId || counters.some((name) => after[name] < before[name])
  const rate = (name: (typeof counters)[number]): number =>
    ((after[name] - (wasReset ? 0 : before[name])) * 1000) / (after.at - before.at)
  const { memoryBytes, clients } = after
  return { commands: rate('commands'), hits: rate('hits'), misses: rate('misses'), memoryBytes, clients }
}

/** The sum of some nodes. With one of them silent there is none, since a part would look like a drop. */
export function readingOf(time: number, nodes: (Rates | undefined)[]): Reading {
  if (nodes.length === 0 || nodes.includes(undefined))
    return { time, commandsPerSecond: null, hitRate: null, memoryBytes: null, clients: null }
  const sum = (name: keyof Rates): number => nodes.reduce((total, rates) => total + rates![name], 0)
  const lookUps = sum('hits') + sum('misses')
  return {
    time,
    commandsPerSecond: sum('commands'),
    hitRate: lookUps > 0 ? sum('hits') / lookUps : null,
    memoryBytes: sum('memoryBytes'),
    clients: sum('clients'),
  }
}
