import { isOnMap, positionOfScore } from '../../../../engine'
import { t } from '../../../../language'
import type { Located, Position } from '../../../api/editors/geo'
import { Refusal } from '../../refusal'
import { pairsOf, toItem } from '../items'

export function locate(member: Buffer, score: Buffer | number | bigint): Located {
  // Redis spells infinity `inf`.
  const position = positionOfScore(Number(score.toString().replace('inf', 'Infinity')))
  return { member: toItem(member), score: score.toString(), ...position }
}

/** From a reply WITHSCORES. */
export function locateAll(flat: Buffer[]): Located[] {
  return pairsOf(flat).map(([member, score]) => locate(member, score))
}

export function coordinatesOf(position: Position): [string, string] {
  if (isOnMap(position)) return [String(position.longitude), String(position.latitude)]
  throw new Refusal(
    'invalid',
    t('A longitude is from -180 to 180, and a latitude from -85.05112878 to 85.05112878.'),
  )
}
