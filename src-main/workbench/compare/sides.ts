import {
  Deadlines,
  leadsOf,
  openCheckpoint,
  REAL_TIMES,
  type Engine,
  type JobControl,
  type Keyspace,
} from '../../../engine'
import { copyServer, type Reading } from '../moving/read-server'
import { isServer } from '../moving/server'
import type { Sources } from '../sources'
import { explained } from '../time/explain'

const checkpointPrefix = 'checkpoint:'

/** A source or a checkpoint, ready to be compared. */
export interface Side {
  name: string
  keyspace: Keyspace
  /** Its times go by the local store's clock. Those of any other side are real. */
  isLocal: boolean
  /** Of a server. */
  reading?: Reading
}

/** Of a server, only the keys that match `pattern` are read. */
export async function openSide(
  engine: Engine,
  sources: Sources,
  name: string,
  { pattern, ...control }: JobControl & { pattern: Uint8Array | undefined },
): Promise<Side> {
  if (name.startsWith(checkpointPrefix)) {
    const keyspace = await explained(openCheckpoint(engine, name.slice(checkpointPrefix.length), control))
    return { name, keyspace, isLocal: true }
  }
  const source = sources.get(name)
  if (!isServer(source)) return { name, keyspace: sources.keyspaceOf(name), isLocal: name === 'local' }
  const scope = { source: name, filter: pattern && { text: pattern, glob: true, type: null } }
  const { keyspace, ...reading } = await copyServer(source, scope, {
    ...control,
    clock: engine.keyspace.clock.real,
  })
  return { name, keyspace, isLocal: false, reading }
}

export function deadlinesOf({ keyspace }: Engine, [first, second]: [Side, Side]): Deadlines {
  if (first.isLocal && second.isLocal) return new Deadlines()
  const [before, after] = [first, second].map(({ isLocal, reading }) =>
    isLocal ? { leads: leadsOf(keyspace.clock), slack: 0 } : (reading?.basis ?? REAL_TIMES),
  )
  return new Deadlines([before!, after!])
}
