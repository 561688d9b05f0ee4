import { createHash } from 'node:crypto'
import { Bytes, type Int64, type KeyReceiver, type ValuePiece } from '../../../engine'
import { t } from '../../../language'
import type { KeyType } from '../../api/common'
import type { RemoteSource } from '../../sources/remote'
import { CommandLacking, CursorLost, OutcomeUnknown, Unreachable } from '../../sources/remote/errors'
import { latin1Of } from '../../sources/replies'
import type { Answer, Command } from '../../sources/source'
import { isKeyType } from '../keys/describe-key'
import { ChangedMeanwhile, KeyFailure } from './failures'
import { isRefusal, targetOf, unlessRefused } from './server'
import type { ServerClock } from './server-clock'
import { streamPieces } from './stream-pieces'
import { pieceBytes, piecesOf, wholeValue, type RemoteKey } from './value-pieces'

const mostTries = 3
/** No command reads a module's value in pieces. */
const largestOpaque = 64 << 20

export interface Measured {
  name: Buffer
  type: string
  /** Undefined where the server will not say. */
  bytes: number | undefined
}

export function isSmall({ bytes = Infinity }: Measured): boolean {
  return bytes <= pieceBytes
}

interface ReadingTerms {
  server: RemoteSource
  clock: ServerClock
  receiver: KeyReceiver
  notices: Set<string>
  /** Awaited after each piece of a large value. It throws to end the reading. */
  betweenPieces(): Promise<void>
}

type Keep = (piece: ValuePiece) => void

/** Reads keys of the server's database `db` into the receiver's database `into`, each as it was at one moment. */
export class KeyReader {
  constructor(
    private readonly terms: ReadingTerms,
    private readonly db: number,
    private readonly into: number,
  ) {}

  /** Undefined if the key has gone. */
  async measure(name: Buffer): Promise<Measured | undefined> {
    const { server } = this.terms
    const usage = async (...options: Command): Promise<number | undefined> => {
      if (server.lacks('MEMORY USAGE')) return undefined
      const bytes = await unlessRefused(server.run(this.db, ['MEMORY', 'USAGE', name, ...options]))
      return typeof bytes === 'number' ? bytes : undefined
    }
    const [type, estimate] = await Promise.all([server.run(this.db, ['TYPE', name]).then(latin1Of), usage()])
    if (type === 'none') return undefined
    if (type === 'string')
      return { name, type, bytes: estimate ?? Number(await server.run(this.db, ['STRLEN', name])) }
    // The estimate goes by five elements. It is low only where there are few, and those are quick to add up.
    return { name, type, bytes: (estimate ?? Infinity) <= pieceBytes ? await usage('SAMPLES', 0) : estimate }
  }

  /** Rejects with a `KeyFailure` or the server's refusal. A key that has gone is no failure. */
  async read(first: Measured): Promise<void> {
    let key: Measured | undefined = first
    for (let tries = 1; key; tries++) {
      try {
        if (!(await this.dump(key))) await this.readByCommands(key)
        return
      } catch (error) {
        const isChanged = isRefusal(error) && /^(WRONGTYPE|NOGROUP|ERR no such key)/.test(error.message)
        const isLacking = error instanceof CommandLacking && tries < mostTries
        // A WATCH goes with its connection. Only reads were sent, and measuring again waits for the server.
        const isCut = [OutcomeUnknown, Unreachable, CursorLost].some((kind) => error instanceof kind)
        if (!(isChanged || isLacking || isCut || error instanceof ChangedMeanwhile)) throw error
        if (tries === mostTries && isCut) throw new Unreachable(t('The connection was lost.'))
        if (tries === mostTries)
          throw new KeyFailure(t('It changed each of the three times that it was read.'))
        key = await this.measure(key.name)
      }
    }
  }

  private async dump(key: Measured): Promise<boolean> {
    const { server, receiver } = this.terms
    const isPlain = isKeyType(key.type)
    const fits = isPlain ? isSmall(key) : (key.bytes ?? Infinity) <= largestOpaque
    if (!fits || server.lacks('DUMP')) return false
    const command = this.expiryCommand(key.name)
    const answers = await unlessRefused(server.runAll(this.db, [command, ['DUMP', key.name]]))
    if (!answers) return false
    const [expiry, payload] = answers
    if (!payload || expiry === -2) return true
    const name = Bytes.wrap(key.name)
    const value = receiver.unpack(name, payload as Buffer)
    if (value) receiver.put(this.into, name, value, this.deadlineIn(command, expiry!))
    return value !== undefined
  }

  private async readByCommands(key: Measured): Promise<void> {
    const { receiver } = this.terms
    const { type } = key
    if (!isKeyType(type)) {
      throw new KeyFailure(
        t(
          'A value of type {type} can be read only whole: it needs DUMP and MEMORY USAGE, and may take up to 64 MB.',
          { type },
        ),
      )
    }
    const name = Bytes.wrap(key.name)
    let deadline: Int64 | undefined
    const value = await receiver.assemble(name, type, async (arriving, grew) => {
      deadline = await this.readValue(key, type, (piece) => {
        arriving.add(piece)
        grew()
      })
    })
    receiver.put(this.into, name, value, deadline)
  }

  /** Resolves to the key's deadline. */
  private async readValue(measured: Measured, type: KeyType, keep: Keep): Promise<Int64 | undefined> {
    const { server, clock, notices } = this.terms
    const key: RemoteKey = {
      name: measured.name,
      hasFieldExpiries: type === 'hash' && this.hasFieldExpiries(),
      ask: (...commands) => server.runAll(this.db, commands),
    }
    const command = this.expiryCommand(key.name)
    if (type !== 'stream' && isSmall(measured)) {
      const [piece, expiry] = await wholeValue(key, type, command)
      keep(piece)
      return this.deadlineIn(command, expiry)
    }
    const drain = async (pieces: AsyncIterable<ValuePiece>, take: Keep): Promise<Int64 | undefined> => {
      for await (const piece of pieces) {
        take(piece)
        await this.terms.betweenPieces()
      }
      return this.deadlineIn(command, await server.run(this.db, command))
    }
    const isAtomic = !server.lacks('MULTI') && !server.lacks('EXEC')
    if (type === 'stream') {
      const onTokens = (): void =>
        void notices.add(
          t('Streams that were read by commands lack the tokens of their idempotent producers.'),
        )
      return drain(streamPieces({ ...key, isAtomic, now: () => clock.now(), onTokens }), keep)
    }
    let deadline: Int64 | undefined
    if (isAtomic && !server.lacks('WATCH')) {
      let plans = 0
      const isWhole = await server.transact(this.db, [key.name], async () => {
        // The source starts the plan again after a failover, and some pieces have been kept by then.
        if (plans++ > 0) throw new ChangedMeanwhile()
        deadline = await drain(piecesOf(key, type), keep)
        return []
      })
      if (!isWhole) throw new ChangedMeanwhile()
      return deadline
    }
    // Without WATCH, a value counts as whole if it reads the same twice.
    const [first, second] = [new Digest(), new Digest()]
    await drain(piecesOf(key, type), (piece) => keep(first.add(piece)))
    deadline = await drain(piecesOf(key, type), (piece) => second.add(piece))
    if (first.value !== second.value) throw new ChangedMeanwhile()
    return deadline
  }

  /** A server that has them but forbids the question would otherwise lose them without a word. */
  private hasFieldExpiries(): boolean {
    const { server, notices } = this.terms
    if (!server.lacks('HPEXPIRETIME')) return true
    if (['redis-7.4', 'redis-8.8', 'valkey-9'].includes(targetOf(server.server)))
      notices.add(t('This user may not run HPEXPIRETIME, so hash fields may lack their expiries.'))
    return false
  }

  private expiryCommand(name: Buffer): Command {
    const { server, clock } = this.terms
    return [clock.isKnown && !server.lacks('PEXPIRETIME') ? 'PEXPIRETIME' : 'PTTL', name]
  }

  private deadlineIn([command]: Command, answer: Answer): Int64 | undefined {
    if (answer === -2) throw new ChangedMeanwhile()
    if (answer === -1) return undefined
    return command === 'PTTL' && typeof answer === 'number'
      ? this.terms.clock.now() + answer
      : (answer as Int64)
  }
}

class Digest {
  private readonly hash = createHash('sha256')

  get value(): string {
    return this.hash.digest('hex')
  }

  add(piece: ValuePiece): ValuePiece {
    if (!('words' in piece)) return piece
    for (const word of piece.words) this.hash.update(`${word.length} `).update(word)
    this.hash.update(String(piece.fieldExpiries))
    return piece
  }
}
