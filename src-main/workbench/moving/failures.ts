import type { KeyFailures } from '../../api/moving'
import { toExcerpt } from '../editors/items'

const mostNamed = 100

/** Why one key cannot be moved. The message is for the user. */
export class KeyFailure extends Error {}

/** What was read of a key is not all of one moment. */
export class ChangedMeanwhile extends Error {}

export function noteFailure(failures: KeyFailures, db: number, key: Buffer, cause: string): void {
  if (failures.count++ < mostNamed) failures.keys.push({ db, name: toExcerpt(key), cause })
}
