// The package's entry. Its declarations are shipped as one file, so every public type is written here.
/// <reference lib="esnext.disposable" preserve="true" />
import { checkedName, planOf } from './options'
import { ServerLink } from './server-link'

export interface ServerOptions {
  /** By default, any free port. */
  port?: number
  /** The address to listen on, 127.0.0.1 by default. Beyond loopback it needs the `requirepass` setting. */
  host?: string
  /** Redis settings by name, such as `{ maxmemory: '10mb', 'notify-keyspace-events': 'KEA' }`. */
  settings?: Record<string, string | number>
  /** A file to start from, as a path or a `file:` URL: RDB, JSON Lines, commands, or an append-only file. */
  snapshot?: string | { readonly href: string }
  /** Also serves the window, at `uiUrl`, and records who changes which key. */
  ui?: boolean
}

export interface Server extends AsyncDisposable {
  /** Such as `redis://127.0.0.1:40123`. It holds the password, if there is one. */
  readonly url: string
  readonly host: string
  readonly port: number
  /** The window's address, with `ui: true`. */
  readonly uiUrl: string | undefined
  /** What came of `snapshot`, if one was given. */
  readonly loaded: Loaded | undefined
  readonly clock: Clock
  readonly checkpoints: Checkpoints
  /** Closes the port and every connection, and drops the data. A second call does no harm. */
  close: () => Promise<void>
}

export interface Loaded {
  keys: number
  /** Keys that were left out because their time had passed. */
  expired: number
  /** Anything else that was left out or changed, in words. */
  notices: string[]
}

/** The time that this server's expiries, stream IDs and `TIME` go by. Fake timers do not move it. */
export interface Clock {
  /** In Unix milliseconds. */
  now: () => Promise<number>
  freeze: () => Promise<void>
  /** Lets a frozen clock run on from where it stands. */
  resume: () => Promise<void>
  /** Jumps forward. Resolves once the keys that it expires are gone, and the blocking waits that it passes have ended. */
  advance: (milliseconds: number) => Promise<void>
  /** Returns to real time. Keys keep the time that they have left. */
  reset: () => Promise<void>
}

/** States of the whole store to return to. */
export interface Checkpoints {
  /** Takes the place of any with this name. */
  save: (name: string) => Promise<Checkpoint>
  /** Keys come back with the time to live that they had left. Clients stay connected. */
  restore: (name: string) => Promise<void>
  /** Resolves to whether there was one. */
  delete: (name: string) => Promise<boolean>
  /** The oldest first. */
  list: () => Promise<Checkpoint[]>
}

export interface Checkpoint {
  name: string
  /** Real time, in Unix milliseconds. */
  savedAt: number
  keys: number
  bytes: number
}

/** Starts a Redis-compatible server inside this process. It keeps its data in memory, and shares it with no other. */
export async function startServer(options: ServerOptions = {}): Promise<Server> {
  const plan = planOf(options)
  const link = new ServerLink()
  const close = (): Promise<void> => link.close()
  const started = await link.start(plan)
  return {
    ...started,
    clock: {
      now: () => link.ask((server) => server.now()),
      freeze: () => link.ask((server) => server.freeze()),
      resume: () => link.ask((server) => server.resume()),
      advance: (milliseconds) => link.ask((server) => server.advance(milliseconds)),
      reset: () => link.ask((server) => server.reset()),
    },
    checkpoints: {
      save: (name) => link.ask((server) => server.save(checkedName(name))),
      restore: (name) => link.ask((server) => server.restore(checkedName(name))),
      delete: (name) => link.ask((server) => server.delete(checkedName(name))),
      list: () => link.ask((server) => server.list()),
    },
    close,
    [Symbol.asyncDispose]: close,
  }
}
