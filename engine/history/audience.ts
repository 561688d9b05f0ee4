import type { Session } from '../server/session'
import type { Store } from '../server/store'
import type { Origin } from './change'
import { encodeOrigin, numberOfCommand, type EncodedOrigin } from './record-format'
import type { RecordSink, RecordWriter } from './record-writer'

export interface Subscriber extends RecordSink {
  /** In bytes. A flush or import of more than about this is one change, without its keys. */
  readonly bulkLimit: number
  /** Whose changes it takes: everyone's by default. The answer for an origin is remembered. */
  takes?(origin: Origin): boolean
}

export type Writer = RecordWriter<Subscriber>

/** An origin, ready to be written, and those who take its changes. */
interface Party {
  readonly name: string
  readonly scriptCommand: string | undefined
  readonly origin: EncodedOrigin
  readonly writers: readonly Writer[]
}

/** Knows who is making a change, and who wants to hear of it. It lasts while the subscribers stay the same. */
export class Audience {
  readonly theStore: Party
  private readonly theWindow: Party
  /** By session, and then by the script or function that it runs, or by the session again. */
  private readonly parties = new WeakMap<Session, WeakMap<object, Party>>()
  private lastSession: Session | undefined = undefined
  private lastParty: Party
  private lastCommand = ''
  private lastCommandNumber = numberOfCommand('')

  constructor(
    private readonly store: Store,
    private readonly writers: readonly Writer[],
  ) {
    this.theStore = this.partyOf({ kind: 'store', name: '', address: '' })
    this.lastParty = this.theWindow = this.partyOf({ kind: 'window', name: '', address: '' })
  }

  get isInCommand(): boolean {
    return this.store.dispatcher.running !== undefined
  }

  get party(): Party {
    const session = this.store.dispatcher.running
    if (!session) return this.partyBetweenCommands
    if (session === this.lastSession && session.name === this.lastParty.name) return this.lastParty
    const run = session.isScript ? this.store.scripting.running : undefined
    const client = run?.caller ?? session
    const program = run?.request.program
    let parties = this.parties.get(client)
    if (!parties) this.parties.set(client, (parties = new WeakMap()))
    let party = parties.get(program ?? client)
    if (party?.name !== client.name || party.scriptCommand !== (program && client.command.name)) {
      const { name, address, isUnseen, command } = client
      const script = program && { command: command.name, name: program.name }
      party = this.partyOf({ kind: isUnseen ? 'window' : 'app', name, address, script })
      parties.set(program ?? client, party)
    }
    this.lastSession = run ? undefined : session
    return (this.lastParty = party)
  }

  get command(): number {
    const name =
      this.store.dispatcher.running?.command.name ?? (this.store.keyspace.cause?.client ? 'keyglass' : '')
    if (name !== this.lastCommand) this.lastCommandNumber = numberOfCommand((this.lastCommand = name))
    return this.lastCommandNumber
  }

  /** It is the window, but for an app's work that outlasts its command, such as taking back its stopped script. */
  private get partyBetweenCommands(): Party {
    const client = this.store.keyspace.cause?.client ?? this.store.scripting.running?.caller
    return client ? this.partyOf({ kind: 'app', name: client.name, address: client.address }) : this.theWindow
  }

  private partyOf(origin: Origin): Party {
    const writers = this.writers.filter(({ sink }) => sink.takes?.(origin) ?? true)
    return { name: origin.name, scriptCommand: origin.script?.command, origin: encodeOrigin(origin), writers }
  }
}
