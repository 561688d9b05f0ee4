import { z } from 'zod'
import { takes } from './method'
import {
  serverAddress,
  serverSecrets,
  type ConnectReason,
  type Link,
  type LinkChange,
  type ServerAddress,
  type ServerFacts,
} from './server-address'

export const secretName = serverSecrets.keyof()
export type SecretName = z.infer<typeof secretName>

const colour = z.enum(['blue', 'green', 'orange', 'pink', 'violet', 'grey'])
export type ConnectionColour = z.infer<typeof colour>

const id = z.string().min(1).max(64)

/** An empty name stands for the address. */
export const connection = z.object({ id, name: z.string().trim().max(80), colour, address: serverAddress })
export type Connection = z.infer<typeof connection>

/** A connection as a window knows it: with the names of its secrets, and never their text. */
export interface ShownConnection extends Connection {
  title: string
  /** Without user and password. */
  url: string
  secrets: SecretName[]
  /** In the keychain, in memory while their tab is open, or nowhere. */
  secretsAre: 'saved' | 'held' | 'asked'
}

/** The form's contents. `id` names the saved connection or the tab that it started from. */
const draft = connection.extend({
  id: id.optional(),
  typed: serverSecrets,
  /** The secrets to take from a pasted URL. */
  pasted: z.object({ url: z.string(), secrets: z.array(secretName) }).optional(),
  /** The secrets to take from `id`. If they were given for another server, the call answers `conflict`. */
  keeps: z.array(secretName),
})
export type ConnectionDraft = z.infer<typeof draft>

export interface ConnectFailure {
  reason: ConnectReason | 'secrets-not-kept' | 'bad-url'
  message: string
  /** The secrets that could mend it. */
  wants: SecretName[]
  fingerprint?: string
  masters?: string[]
}

export type ServerState =
  | { state: 'connecting' }
  | { state: 'failed'; failure: ConnectFailure }
  | {
      state: 'open'
      server: ServerFacts
      isReadOnly: boolean
      link: Link
      /** `at` is in Unix milliseconds. */
      lastChange: { change: LinkChange; at: number } | null
    }

export type ServerTab = {
  kind: 'server'
  source: string
  name: string
  connection: ShownConnection
} & ServerState

export interface SavedConnections {
  connections: ShownConnection[]
  /** Why their file cannot be read. It is left as it is, and nothing can be saved. */
  failure: string | null
}

/** A cluster's are the sums over its primaries. Null is what the server does not tell. */
export interface ServerFigures {
  /** By database number, up to the last that holds keys. Empty without INFO. */
  keyCounts: number[]
  clients: number | null
  commandsPerSecond: number | null
  memoryBytes: number | null
}

type TestOutcome = { server: ServerFacts } | { failure: ConnectFailure }

const source = z.string()

export const connectionMethods = {
  'connections.list': takes(z.object({})).returns<SavedConnections>(),
  /** The system may ask the user before it answers. */
  'connections.hasKeychain': takes(z.object({})).returns<boolean>(),
  'connections.readUrl': takes(z.object({ url: z.string() })).returns<{
    address: ServerAddress
    secrets: SecretName[]
  }>(),
  'connections.test': takes(z.object({ job: z.string(), draft })).returns<TestOutcome>(),
  'connections.save': takes(z.object({ draft })).returns<null>(),
  'connections.delete': takes(z.object({ id })).returns<null>(),
  /** These two answer at once with the source of a tab, which tells how the connecting goes. */
  'connections.open': takes(z.object({ draft, saves: z.boolean() })).returns<string>(),
  'connections.openSaved': takes(z.object({ id })).returns<string>(),
  /** The Redis or Valkey server that holds the port which the store wanted, if it is one. */
  'connections.findOnPort': takes(z.object({})).returns<ServerAddress | null>(),

  /** Tries a failed tab again, with what it lacked. Answers when the attempt has ended. */
  'server.retry': takes(
    z.object({
      source,
      typed: serverSecrets.optional(),
      /** Whether a saved connection keeps `typed`, if they work. */
      remembers: z.boolean().optional(),
      /** The fingerprint of the unknown host key that the tab shows. */
      hostKey: z.string().optional(),
      /** One of the masters that the tab shows. */
      master: z.string().optional(),
    }),
  ).returns<null>(),
  'server.setReadOnly': takes(z.object({ source, isReadOnly: z.boolean() })).returns<null>(),
  'server.figures': takes(z.object({ source })).returns<ServerFigures>(),
}

export interface ConnectionEvents {
  'connections.changed': SavedConnections
}
