import type { Session } from '../session'

/** A line of CLIENT LIST. Fields that would have no true figure here are left out. */
export function describeSession(session: Session): string {
  const { transaction, tracking, subscriptions, traffic } = session
  const flags = {
    O: session.server.monitors.has(session),
    P: session.isSubscribed,
    x: transaction.isOpen,
    b: session.isBlocked,
    t: tracking !== undefined,
    R: tracking?.redirectIsBroken,
    B: tracking?.mode === 'broadcast',
    d: transaction.watchedKeyChanged,
    e: session.noEvict,
    T: session.noTouch,
  }
  const secondsSince = (time: number): number => Math.floor((session.realNow - time) / 1000)
  const fields = {
    id: session.id,
    addr: session.address,
    laddr: session.localAddress,
    name: session.name,
    age: secondsSince(session.createdAt),
    idle: secondsSince(session.lastActive),
    flags:
      Object.entries(flags).reduce((letters, [letter, isOn]) => (isOn ? letters + letter : letters), '') ||
      'N',
    db: session.db.index,
    sub: subscriptions.channel.size,
    psub: subscriptions.pattern.size,
    ssub: subscriptions.shard.size,
    multi: transaction.isOpen ? transaction.queued.length : -1,
    watch: transaction.watches.size,
    qbuf: traffic.unreadBytes,
    // Input is held as it came, with no room to spare, and output as one run of bytes.
    'qbuf-free': 0,
    'argv-mem':
      session.isBlocked || session === session.server.dispatcher.current ? session.args.byteLength : 0,
    'multi-mem': transaction.queuedBytes,
    obl: session.reply.length,
    oll: 0,
    omem: traffic.unsentBytes,
    'tot-mem': session.heldBytes,
    cmd: session.args.length === 0 ? 'NULL' : session.command.name,
    user: 'default',
    redir: tracking?.redirect ?? -1,
    resp: session.reply.protocol,
    'lib-name': session.libraryName,
    'lib-ver': session.libraryVersion,
    'tot-net-in': traffic.receivedBytes,
    'tot-net-out': traffic.sentBytes,
    'tot-cmds': session.commandCount,
  }
  return Object.entries(fields)
    .map((field) => field.join('='))
    .join(' ')
}
