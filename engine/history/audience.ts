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
  readonly origin: EncodedOrigin
  readonly writers: readonly Writer[]
}

/** Knows who is making a change, and who wants to hear of it. It lasts while the subscribers stay the same. */
export class Audience {
  readonly theStore: Party
  private readonly theWindow: Party
  /** By session, or by run of a script. */
  private readonly parties = new WeakMap<object, Party>()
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
    const { name, address, isUnseen, command } = run?.caller ?? session
    let party = this.parties.get(run ?? session)
    if (party?.name !== name) {
      const script = run && { command: command.name, name: run.request.program.name }
      party = this.partyOf({ kind: isUnseen ? 'window' : 'app', name, address, script })
      this.parties.set(run ?? session, party)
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
    return { name: origin.name, origin: encodeOrigin(origin), writers }
  }
}
