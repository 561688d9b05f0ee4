import type { Departure, Int64 } from '../../../engine'
import { t } from '../../../language'
import type { RemoteSource } from '../../sources/remote'
import { CommandLacking, OutcomeUnknown, Unreachable } from '../../sources/remote/errors'
import { SourceError, type Answer, type Command } from '../../sources/source'
import { KeyFailure } from './failures'
import { isRefusal, type Pace } from './server'
import type { ServerClock } from './server-clock'
import { pieceBytes } from './value-pieces'

/** A draft that cannot be removed, as after a lost connection, goes by itself. */
const draftLife = 10 * 60_000
const commandsPerStep = 500

type Written = 'written' | 'skipped' | 'gone'

/** Writes whole keys to one database of a server. Nothing is sent twice. */
export class KeyWriter {
  constructor(
    private readonly server: RemoteSource,
    private readonly db: number,
    private readonly clock: ServerClock,
    private readonly pace: Pace,
  ) {}

  /** `unrestorable` means that nothing was written, and that commands may do better. */
  async write(key: Buffer, departure: Departure, replaces: boolean): Promise<Written | 'unrestorable'> {
    const { expiry } = departure
    // A time that has passed would only delete the key that is there.
    if (this.hasPassed(expiry)) return 'gone'
    if ('draft' in departure) return this.build(key, departure, replaces)
    if ('text' in departure) {
      const timed = expiry === undefined ? [] : this.takesPxat ? ['PXAT', expiry] : ['PX', this.left(expiry)]
      const answer = await this.run(['SET', key, departure.text, ...timed, ...(replaces ? [] : ['NX'])])
      return answer === null ? 'skipped' : 'written'
    }
    const time = expiry === undefined ? 0 : this.clock.isKnown ? expiry : this.left(expiry)
    const options = [...(this.clock.isKnown ? ['ABSTTL'] : []), ...(replaces ? ['REPLACE'] : [])]
    try {
      await this.run(['RESTORE', key, time, departure.payload, ...options])
      return 'written'
    } catch (error) {
      if (!isRefusal(error)) throw error
      if (error.message.startsWith('BUSYKEY')) return 'skipped'
      const isUnfit = error instanceof CommandLacking || /^ERR (DUMP payload|Bad data)/.test(error.message)
      if (!isUnfit || departure.isOpaque) throw error
      return 'unrestorable'
    }
  }

  /** The value gets its real name only once it is whole. */
  private async build(
    key: Buffer,
    { draft, commands, expiry }: Extract<Departure, { draft: Buffer }>,
    replaces: boolean,
  ): Promise<Written> {
    const renew = ['PEXPIRE', draft, draftLife]
    let isRenamed = false
    try {
      await this.fill(commands, renew)
      if (this.hasPassed(expiry)) return 'gone'
      const timing =
        expiry === undefined
          ? ['PERSIST', draft]
          : this.clock.isKnown
            ? ['PEXPIREAT', draft, expiry]
            : ['PEXPIRE', draft, this.left(expiry)]
      const [, answer] = await this.server.runAll(this.db, [
        timing,
        [replaces ? 'RENAME' : 'RENAMENX', draft, key],
      ])
      isRenamed = answer !== 0
      return isRenamed ? 'written' : 'skipped'
    } finally {
      if (!isRenamed)
        await this.run([this.server.lacks('UNLINK') ? 'DEL' : 'UNLINK', draft]).catch(ignoreSourceError)
    }
  }

  private async fill(commands: Iterable<Buffer[]>, renew: Command): Promise<void> {
    let isStarted = false
    try {
      for (const step of stepsOf(commands)) {
        if (isStarted) await this.pace.rest()
        const [wasThere] = await this.server.runAll(this.db, [renew, ...step, renew])
        // Commands would go on to make a new key with only the rest in it.
        if (isStarted && wasThere !== 1)
          throw new KeyFailure(
            t('The server evicted or expired the unfinished copy. The key was left as it is.'),
          )
        isStarted = true
      }
    } catch (error) {
      if (!(error instanceof OutcomeUnknown)) throw error
      throw new Unreachable(
        t('The connection was lost before the copy was whole. The key was left as it is.'),
      )
    }
  }

  /** SET got it in the release that brought GETEX. */
  private get takesPxat(): boolean {
    return this.clock.isKnown && !this.server.lacks('GETEX') && this.server.server.version !== ''
  }

  private hasPassed(expiry: Int64 | undefined): boolean {
    return expiry !== undefined && expiry <= this.clock.now()
  }

  private left(expiry: Int64): bigint {
    const left = BigInt(expiry) - BigInt(this.clock.now())
    return left > 0n ? left : 1n
  }

  private run(command: Command): Promise<Answer> {
    return this.server.run(this.db, command)
  }
}

function* stepsOf(commands: Iterable<Buffer[]>): Generator<Command[]> {
  const step: Command[] = []
  let bytes = 0
  for (const words of commands) {
    bytes += words.reduce((sum, { length }) => sum + length + 16, 0)
    if (step.push(words) < commandsPerStep && bytes < pieceBytes) continue
    yield step.splice(0)
    bytes = 0
  }
  if (step.length > 0) yield step
}

function ignoreSourceError(error: unknown): void {
  if (!(error instanceof SourceError)) throw error
}
