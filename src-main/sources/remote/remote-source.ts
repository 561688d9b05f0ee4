import type { Dispose } from '../../../engine'
import type { Link, ServerAddress, ServerFacts, ServerSecrets } from '../../api/server-address'
import { SourceError, type Answer, type Command, type Source, type SourceNode } from '../source'
import type { SessionOptions, SourceSession } from '../source-session'
import { cancelled } from './connect-failures'
import { Courier } from './courier'
import { Dialer } from './dialer'
import { discover } from './discover'
import { commandTap, messageTap, notificationsOf } from './feeds'
import { OwnWrites } from './own-writes'
import { RemoteSession } from './remote-session'
import { Router } from './router'
import { slotOfKey } from './slots'
import { usualTiming, type Timing } from './timing'
import type { LinkListener, Topology } from './topology'
import { transact } from './transaction'
import { keywordAt } from './words'

/** A Redis or Valkey server, a sentinel's master, or a cluster as one keyspace. */
export class RemoteSource implements Source {
  readonly commands: NonNullable<Source['commands']>
  readonly messages: NonNullable<Source['messages']>
  notifications: Source['notifications']
  readonly ownWrites: OwnWrites
  private readonly courier: Courier
  private readonly router: Router

  private constructor(
    readonly server: ServerFacts,
    private readonly topology: Topology,
    private readonly dialer: Dialer,
  ) {
    this.ownWrites = new OwnWrites(dialer.guard)
    this.courier = new Courier(topology, dialer)
    this.router = new Router(topology, this.courier, dialer)
    this.commands = commandTap(topology, dialer)
    this.messages = messageTap(topology, dialer)
  }

  /** Rejects with a `ConnectError`. `signal` cancels the attempt, and means nothing once that has succeeded. */
  static async connect(
    address: ServerAddress,
    secrets: ServerSecrets,
    signal?: AbortSignal,
    timing: Partial<Timing> = {},
  ): Promise<RemoteSource> {
    if (signal?.aborted) throw cancelled()
    const dialer = new Dialer(address, secrets, { ...usualTiming, ...timing })
    let source: RemoteSource | undefined
    const giveUp = (): void => (source ?? dialer).close()
    signal?.addEventListener('abort', giveUp)
    try {
      const { server, topology } = await discover(dialer)
      source = new RemoteSource(server, topology, dialer)
      source.notifications = await notificationsOf(topology, dialer)
      signal?.throwIfAborted()
      return source
    } catch (error) {
      giveUp()
      throw signal?.aborted ? cancelled() : error
    } finally {
      signal?.removeEventListener('abort', giveUp)
    }
  }

  get isReadOnly(): boolean {
    return this.dialer.guard.isReadOnly
  }

  setReadOnly(isReadOnly: boolean): void {
    this.dialer.guard.isReadOnly = isReadOnly
  }

  get link(): Link {
    return this.topology.link
  }

  onLink(listener: LinkListener): Dispose {
    return this.topology.onLink(listener)
  }

  lacks(command: string): string | null {
    return this.dialer.table.lacks(command.toUpperCase())
  }

  slotOf(key: Uint8Array): number {
    return this.server.topology === 'cluster' ? slotOfKey(key) : 0
  }

  nodes(): SourceNode[] {
    return this.router.nodes().map((node) => ({
      address: node.address,
      run: async (db, command) => {
        this.admit([command])
        return selects(command) ? this.run(db, command) : node.run(db, command)
      },
    }))
  }

  async run(db: number, command: Command): Promise<Answer> {
    const [answer = null] = await this.runAll(db, [command])
    return answer
  }

  async runAll(db: number, commands: readonly Command[]): Promise<Answer[]> {
    // SELECT must not move a connection that others share.
    if (commands.some(selects)) return (await this.transact(db, [], () => Promise.resolve(commands)))!
    return this.router.runAll(db, this.admit(commands)).finally(() => this.ownWrites.tell(db, commands))
  }

  transact(
    db: number,
    keys: readonly Uint8Array[],
    plan: () => Promise<readonly Command[]>,
  ): Promise<Answer[] | null> {
    let sent: readonly Command[] = []
    const admitted = async (): Promise<readonly Command[]> => (sent = this.admit(await plan()))
    return transact(this.courier, this.topology, db, keys, admitted).finally(() =>
      this.ownWrites.tell(db, sent),
    )
  }

  openSession(options: SessionOptions): SourceSession {
    const { topology, courier, router, dialer } = this
    return this.ownWrites.follow(new RemoteSession(options, topology, courier, router, dialer.guard))
  }

  close(): void {
    this.topology.close()
  }

  /** Refuses the whole batch before any of it is sent. */
  private admit(commands: readonly Command[]): readonly Command[] {
    for (const command of commands) {
      this.dialer.guard.admitOutsideConsole(command)
      // Inside a transaction, what follows a failed SELECT would run in the wrong database.
      if (selects(command) && !(Number(keywordAt(command, 1)) >>> 0 < this.server.databases))
        throw new SourceError('ERR DB index is out of range')
    }
    return commands
  }
}

function selects(command: Command): boolean {
  return keywordAt(command, 0) === 'SELECT'
}
