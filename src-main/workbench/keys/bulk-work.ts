import { randomUUID } from 'node:crypto'
import { Slices, type JobControl } from '../../../engine'
import { t } from '../../../language'
import type { BulkAction, BulkPlan, BulkReport, Destination, MovePreview } from '../../api/bulk'
import type { KeyQuery } from '../../api/keys'
import { SourceError, type Answer, type Command, type Source } from '../../sources/source'
import { Refusal } from '../refusal'
import type { FolderTree } from './folder-tree'
import { expiringCommand } from './key-edits'
import { KeyMove } from './key-move'
import type { KeySelection } from './key-selection'
import { PlannedKeys } from './planned-keys'
import { typesOf } from './scan-keys'

const attempts = 5
const keysBetweenPauses = 250

/** What to run for one key. The last answer is 0 if that changed nothing. */
type CommandsFor = (key: Buffer) => Command[]

/** An action on exactly the keys that the user was given a count of. They are named one by one. */
export class BulkWork {
  readonly id = randomUUID()
  readonly keys = new PlannedKeys()
  private move: KeyMove | undefined

  constructor(
    private readonly source: Source,
    readonly query: KeyQuery,
  ) {}

  async plan(tree: FolderTree, selection: KeySelection, control: JobControl): Promise<BulkPlan> {
    const { keys } = this
    const expected = selection.countIn(tree)
    const slices = new Slices(control, () => ({ fraction: keys.count / (expected || 1), keys: keys.count }))
    let passed = 0
    for (const key of selection.keysIn(tree)) {
      if (key) keys.add(key)
      if (++passed % keysBetweenPauses === 0 && slices.isOver) await slices.next()
    }
    return { plan: this.id, ...keys.sample, prefix: new Uint8Array(keys.prefix) }
  }

  async previewMove(destination: Destination, control: JobControl): Promise<MovePreview> {
    const move = new KeyMove(this.query.db, destination)
    const preview = await move.preview(this.source, this.keys, control)
    this.move = move
    return preview
  }

  /** Refuses an action that cannot be done, and otherwise returns the way to run it. */
  async prepare(action: BulkAction): Promise<(control: JobControl) => Promise<BulkReport>> {
    const commandsFor = await this.commandsOf(action)
    // A key that has become another type since the count is one that the filter hides.
    const looksFirst = action.kind === 'move' || this.query.filter.type !== null
    return async (control) => {
      const report: BulkReport = { done: 0, skipped: 0, left: this.keys.count, refusal: null }
      try {
        for await (const batch of this.keys.batches(control)) {
          const done = await (looksFirst
            ? this.checkAndApply(batch, commandsFor)
            : this.apply(batch, commandsFor))
          report.done += done
          report.skipped += batch.length - done
          report.left -= batch.length
        }
      } catch (error) {
        if (!(error instanceof SourceError || error instanceof Refusal)) throw error
        if (error !== control.signal?.reason) report.refusal = error.message
      }
      return report
    }
  }

  private async commandsOf(action: BulkAction): Promise<CommandsFor> {
    if (action.kind === 'delete') return (key) => [['UNLINK', key]]
    if (action.kind === 'expire') {
      const expiring = await expiringCommand(this.source, this.query.db, action.expiry)
      return (key) => [expiring(key)]
    }
    const { move } = this
    if (move?.leadsTo(action.destination)) return (key) => move.commandsFor(key, action.overwrite)
    throw new Refusal('invalid', t('A move needs a preview first.'))
  }

  private async apply(keys: Buffer[], commandsFor: CommandsFor): Promise<number> {
    const steps = keys.map(commandsFor)
    return countDone(steps, await this.source.runAll(this.query.db, steps.flat()))
  }

  private async checkAndApply(keys: Buffer[], commandsFor: CommandsFor): Promise<number> {
    const { db, filter } = this.query
    for (let attempt = 0; attempt < attempts; attempt++) {
      let steps: Command[][] = []
      const answers = await this.source.transact(db, keys, async () => {
        const types = await typesOf(this.source, db, keys)
        steps = keys.filter((_, at) => types[at] && types[at] === (filter.type ?? types[at])).map(commandsFor)
        return steps.flat()
      })
      if (answers) return countDone(steps, answers)
    }
    throw new Refusal('conflict', t('The keys are being written too fast to change safely.'))
  }
}

function countDone(steps: Command[][], answers: Answer[]): number {
  let answered = 0
  return steps.filter(({ length }) => length > 0 && answers[(answered += length) - 1] !== 0).length
}
