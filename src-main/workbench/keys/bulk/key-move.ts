import { isDeepStrictEqual } from 'node:util'
import type { JobControl } from '../../../../engine'
import { t } from '../../../../language'
import type { Destination, MovePreview } from '../../../api/bulk'
import type { Command, Source } from '../../../sources/source'
import { Pace } from '../../browsing/pace'
import { excerptBytes, toExcerpt } from '../../editors/items'
import { escapeBytes } from '../../escaped-text'
import { Refusal } from '../../refusal'
import { wrapBytes } from '../../wrap-bytes'
import { renameKey } from '../key-edits'
import { PlannedKeys } from './planned-keys'

/** Where planned keys would go, and which keys are in their way. */
export class KeyMove {
  private readonly taken = new PlannedKeys()

  constructor(
    private readonly db: number,
    private readonly destination: Destination,
  ) {}

  leadsTo(destination: Destination): boolean {
    return isDeepStrictEqual(destination, this.destination)
  }

  async preview(source: Source, keys: PlannedKeys, control: JobControl): Promise<MovePreview> {
    const { destination } = this
    this.expectElsewhere(keys)
    if ('db' in destination && source.server?.topology === 'cluster')
      throw new Refusal('invalid', t('A cluster has only db0.'))
    const pace = new Pace(source)
    const moved = { count: keys.count, names: [...keys.sample.names] }
    let passed = 0
    for await (const batch of keys.batches(control)) {
      const names = batch.map((key) => this.newNameOf(key))
      const commands = names.map((name) => ['EXISTS', name])
      const answers = await pace.step(() =>
        source.runAll('db' in destination ? destination.db : this.db, commands),
      )
      for (const [at, name] of names.entries()) {
        if (passed < moved.names.length) moved.names[passed++] = toExcerpt(name)
        if ('to' in destination && keys.has(wrapBytes(name))) throw movesOntoItself(name)
        if (answers[at] === 1) this.taken.add(wrapBytes(name))
      }
    }
    return { moved, collisions: this.taken.sample }
  }

  /** For a key that exists. A name that was free in the preview, and is taken by now, is never overwritten. */
  commandsFor(key: Buffer, overwrite: boolean): Command[] {
    const { db, destination } = this
    const name = this.newNameOf(key)
    const collides = this.taken.has(wrapBytes(name))
    if (collides && !overwrite) return []
    if ('to' in destination) return [[collides ? 'RENAME' : 'RENAMENX', key, name]]
    const clearing = [
      ['SELECT', destination.db],
      ['UNLINK', key],
      ['SELECT', db],
    ]
    return [...(collides ? clearing : []), ['MOVE', key, destination.db]]
  }

  /** As `commandsFor`, for a name that may be in another slot. Whether the key has moved. */
  async renameOne(source: Source, key: Buffer, overwrite: boolean): Promise<boolean> {
    const name = this.newNameOf(key)
    const collides = this.taken.has(wrapBytes(name))
    if (collides && !overwrite) return false
    try {
      await renameKey(source, { db: this.db, key }, name, collides)
      return true
    } catch (error) {
      if (error instanceof Refusal && (error.code === 'gone' || error.code === 'exists')) return false
      throw error
    }
  }

  private newNameOf(key: Buffer): Buffer {
    const { destination } = this
    return 'to' in destination ? Buffer.concat([destination.to, key.subarray(destination.from.length)]) : key
  }

  private expectElsewhere(keys: PlannedKeys): void {
    const { destination } = this
    if (
      'db' in destination
        ? destination.db === this.db
        : Buffer.compare(destination.from, destination.to) === 0
    )
      throw new Refusal('invalid', t('The keys are there already.'))
    if ('from' in destination && !keys.prefix.subarray(0, destination.from.length).equals(destination.from))
      throw new Refusal('invalid', t('Not all of the names start with the prefix to replace.'))
  }
}

function movesOntoItself(name: Buffer): Refusal {
  return new Refusal(
    'invalid',
    t('The new name {name} is that of a key which would move too. Move them to an unused prefix first.', {
      name: escapeBytes(name.subarray(0, excerptBytes)),
    }),
  )
}
