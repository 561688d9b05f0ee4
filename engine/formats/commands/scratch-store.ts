import { Bytes } from '../../base/bytes'
import { outOfMemory } from '../../base/out-of-memory'
import { processMemory } from '../../base/process-memory'
import { Args } from '../../commands/args'
import type { Command } from '../../commands/table/command'
import { ManualClock } from '../../keyspace/clock'
import type { Keyspace } from '../../keyspace/keyspace'
import type { CommandRunner } from '../../persistence/append-log/read'
import { damaged, Fault } from '../../persistence/reading/fault'
import { shelveLibrary } from '../../persistence/reading/libraries'
import { Notices, quoteName } from '../../persistence/reading/notices'
import type { Reply } from '../../protocol/reply-reader'
import { LocalClient } from '../../server/local-client'
import { Store } from '../../server/store'
import type { Findings } from '../reading'

/** Besides the reads. They leave no trace in the data. */
const ALSO_PASSED_OVER = /^(ping|echo|s?publish|watch|unwatch|quit)$/
const EMPTIES = /^flush(db|all)$/

/** A store with no port and a clock that stands still, where a file's commands can harm nothing. */
export class ScratchStore implements CommandRunner {
  readonly keyspace: Keyspace
  /** Kept apart, since they are no news in a server's log. */
  readonly flushes = new Notices()
  private readonly store: Store
  private readonly client: LocalClient

  /** It shares the memory of `target`, so that its keys can move there without a copy. */
  constructor(private readonly target: Keyspace) {
    const { space, operation, access } = target
    const clock = new ManualClock(operation.realNow)
    this.store = new Store({
      clock,
      space,
      random: space.random,
      reportBug: console.error,
      hasNoMaxmemory: true,
    })
    this.keyspace = this.store.keyspace
    this.keyspace.access.tracks = access.tracks
    this.keyspace.clock.setBack = operation.steadyNow - operation.realNow
    this.keyspace.readClock()
    this.client = new LocalClient(this.store)
  }

  startFile(): void {
    this.client.call(['SELECT', 0])
  }

  run(words: Bytes[]): void {
    const args = new Args(words)
    const command = this.store.commands.lookUp(args)
    if (!command) throw new Fault('unsupported', `${quoteName(words[0]!)} is no command that Keyglass knows`)
    const name = command.name.replace('|', ' ').toUpperCase()
    if (!command.accepts(args.length)) throw damaged(`${name} has the wrong number of arguments`)
    if (!changesData(command)) {
      if (isHarmless(command)) return
      throw new Fault('unsupported', `${name} is no data command, and only those are run from a file`)
    }
    const reply = this.callWithinMemory(words)
    if (reply.type === 'error' && reply.text === outOfMemory.message) throw outOfMemory
    if (reply.type === 'error') throw damaged(`${name} fails with ${JSON.stringify(reply.text)}`)
    if (EMPTIES.test(command.name))
      this.flushes.add('These commands removed only keys that the file itself had made', name)
  }

  /** Moves what the commands made to the target. */
  handOver(): Pick<Findings, 'notices' | 'skipped'> {
    const { target, keyspace } = this
    const notices = new Notices()
    target.absorb(keyspace)
    const refused = keyspace.libraries.sources.filter(
      (source) => !shelveLibrary(target.libraries, Bytes.of(source), notices),
    )
    return { notices: notices.sentences, skipped: refused.length }
  }

  close(): void {
    this.keyspace.flush()
    this.store.stop()
  }

  /** One short command can ask for any amount. */
  private callWithinMemory(words: Bytes[]): Reply {
    const { heap } = this.keyspace.space
    const { beforeGrowing } = heap
    heap.beforeGrowing = (bytes) => processMemory.expectRoom('file', bytes)
    try {
      return this.client.call(words.map((word) => word.view()))
    } finally {
      heap.beforeGrowing = beforeGrowing
    }
  }
}

function changesData({ is, name }: Command): boolean {
  return is.write || name === 'select'
}

/** A script is neither: it could run for ever. */
function isHarmless({ is, name, group }: Command): boolean {
  return (is.readonly && group !== 'scripting') || ALSO_PASSED_OVER.test(name)
}
