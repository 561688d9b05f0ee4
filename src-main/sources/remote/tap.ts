import type { Dispose } from '../../../engine'
import type { SourceFeed } from '../source'
import { ConnectionLost, type Connection } from './connection'
import { Unreachable } from './errors'
import type { ServerNode } from './server-node'
import type { Topology } from './topology'

const pause = 500

/** Makes a connection listen. Rejects if the server refuses. */
type Start<Event> = (connection: Connection, emit: (event: Event) => void, node: ServerNode) => Promise<void>

/** A feed with a connection of its own to each of some nodes, for only as long as somebody subscribes. */
export class Tap<Event> implements SourceFeed<(event: Event) => void> {
  private readonly subscribers = new Set<{ listener: (event: Event) => void; onGap?: () => void }>()
  private readonly lines = new Map<ServerNode, Promise<Connection>>()
  private live: Promise<unknown> = Promise.resolve()
  private stopFollowing: Dispose | undefined
  private retry: NodeJS.Timeout | undefined

  constructor(
    private readonly topology: Topology,
    private readonly wantedNodes: () => ServerNode[],
    private readonly start: Start<Event>,
  ) {}

  subscribe(listener: (event: Event) => void, onGap?: () => void): Dispose {
    const subscriber = { listener, onGap }
    this.subscribers.add(subscriber)
    this.stopFollowing ??= this.topology.onLink(() => this.update(true))
    this.update(this.subscribers.size > 1)
    return () => {
      this.subscribers.delete(subscriber)
      if (this.subscribers.size > 0) return
      this.stopFollowing?.()
      this.stopFollowing = undefined
      this.update(false)
    }
  }

  async whenLive(): Promise<void> {
    await this.live
  }

  /** Opens and closes connections to match who is there now. */
  private update(isLate: boolean): void {
    clearTimeout(this.retry)
    const wanted = this.subscribers.size > 0 && !this.topology.isClosed ? this.wantedNodes() : []
    for (const [node, line] of this.lines) {
      // When a node's other connections are lost, this one may be dead without a sign.
      if (wanted.includes(node) && !node.trouble) continue
      this.lines.delete(node)
      line.then(
        (connection) => connection.close(),
        () => undefined,
      )
    }
    for (const node of wanted) if (!this.lines.has(node)) this.open(node, isLate)
    this.live = Promise.all(this.lines.values())
    this.live.catch(() => undefined)
  }

  private open(node: ServerNode, isLate: boolean): void {
    const line = this.listenTo(node)
    const forget = (triesAgain: boolean): void => {
      if (this.lines.get(node) !== line) return
      this.lines.delete(node)
      if (!triesAgain) return
      clearTimeout(this.retry)
      this.retry = setTimeout(() => this.update(true), pause).unref()
    }
    this.lines.set(node, line)
    line.then(
      (connection) => {
        void connection.closed.then(() => forget(true))
        if (isLate) for (const { onGap } of [...this.subscribers]) onGap?.()
      },
      (error: unknown) => forget(error instanceof Unreachable),
    )
  }

  private async listenTo(node: ServerNode): Promise<Connection> {
    const connection = await node.own(0)
    try {
      await this.start(
        connection,
        (event) => this.subscribers.forEach(({ listener }) => listener(event)),
        node,
      )
      return connection
    } catch (error) {
      connection.close()
      throw error instanceof ConnectionLost ? node.noteLoss() : error
    }
  }
}
