import { randomUUID } from 'node:crypto'
import { Bytes, Slices, type JobControl } from '../../../../engine'
import { t } from '../../../../language'
import type { BulkAction, BulkPlan, BulkReport, Destination, MovePreview } from '../../../api/bulk'
import type { KeyQuery, SelectionMark } from '../../../api/keys'
import { SourceError, type Answer, type Command, type Source } from '../../../sources/source'
import { Pace } from '../../browsing/pace'
import { selectedKeysOn } from '../../browsing/selected-keys'
import { Refusal } from '../../refusal'
import { expiringCommand } from '../key-edits'
import { typesOf } from '../scan-keys'
import type { FolderTree } from '../tree/folder-tree'
import { KeyMove } from './key-move'
import type { KeySelection } from './key-selection'
import { PlannedKeys } from './planned-keys'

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
    return this.planned
  }

  async planByScan(marks: SelectionMark[], control: JobControl): Promise<BulkPlan> {
    for await (const key of selectedKeysOn(this.source, this.query, marks, control))
      this.keys.add(Bytes.wrap(key))
    return this.planned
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
    const { source, move, query } = this
    // A key that has become another type since the count is one that the filter hides.
    const looksFirst = action.kind === 'move' || query.filter.type !== null
    const isCluster = source.server?.topology === 'cluster'
    const pace = new Pace(source)
    return async (control) => {
      const report: BulkReport = { done: 0, skipped: 0, left: this.keys.count, refusal: null }
      const count = (keys: number, done: number): void => {
        report.done += done
        report.skipped += keys - done
        report.left -= keys
      }
      // No transaction spans a cluster's slots, so there the keys are looked at just before, and move one by one.
      const applyOnCluster = async (batch: Buffer[]): Promise<void> => {
        const keys = await this.stillShown(batch)
        count(batch.length - keys.length, 0)
        if (action.kind !== 'move') return count(keys.length, await this.apply(keys, commandsFor))
        for (const key of keys) {
          control.signal?.throwIfAborted()
          count(1, Number(await move!.renameOne(source, key, action.overwrite)))
        }
      }
      try {
        for await (const batch of this.keys.batches(control)) {
          await pace.step(async () => {
            if (!looksFirst) count(batch.length, await this.apply(batch, commandsFor))
            else if (isCluster) await applyOnCluster(batch)
            else count(batch.length, await this.checkAndApply(batch, commandsFor))
          })
        }
      } catch (error) {
        if (!(error instanceof SourceError || error instanceof Refusal)) throw error
        if (error !== control.signal?.reason) report.refusal = error.message
      }
      return report
    }
  }

  private get planned(): BulkPlan {
    return { plan: this.id, ...this.keys.sample, prefix: new Uint8Array(this.keys.prefix) }
  }

  private async stillShown(keys: Buffer[]): Promise<Buffer[]> {
    const { db, filter } = this.query
    const types = await typesOf(this.source, db, keys)
    return keys.filter((_, at) => types[at] && types[at] === (filter.type ?? types[at]))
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
    for (let attempt = 0; attempt < attempts; attempt++) {
      let steps: Command[][] = []
      const answers = await this.source.transact(this.query.db, keys, async () => {
        steps = (await this.stillShown(keys)).map(commandsFor)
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
