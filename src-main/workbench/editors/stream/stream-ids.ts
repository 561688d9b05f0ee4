import { t } from '../../../../language'
import type { Moment } from '../../../api/editors/stream'
import { timeOf } from '../../keys/key-edits'
import { Refusal } from '../../refusal'
import type { OpenKey } from '../open-key'

// An entry's ID as one 128-bit number.

export const greatestId = (1n << 128n) - 1n

export function idToNumber(id: string): bigint {
  const [time, sequence] = id.split('-').map(BigInt) as [bigint, bigint]
  if ((time | sequence) >> 64n) throw new Refusal('invalid', t('Each half of an ID must fit in 64 bits.'))
  return (time << 64n) | sequence
}

export function numberToId(number: bigint): string {
  return `${number >> 64n}-${BigInt.asUintN(64, number)}`
}

/** The next ID up or down, since a range that leaves out its start takes Redis 6.2. Null past either end. */
export function idBeside(id: Buffer, step: 1n | -1n): string | null {
  const number = idToNumber(id.toString()) + step
  return number < 0n || number > greatestId ? null : numberToId(number)
}

/** The least ID that an entry of that moment can have. */
export async function numberAt({ source, db }: OpenKey, moment: Moment): Promise<bigint> {
  if ('id' in moment) return idToNumber(moment.id)
  return BigInt(Math.max(0, (await timeOf(source, db)) - moment.ago)) << 64n
}
