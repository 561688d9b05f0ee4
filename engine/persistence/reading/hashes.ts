import type { Bytes } from '../../base/bytes'
import type { Int64 } from '../../base/int64'
import { LATEST_FIELD_EXPIRY, NEVER, type HashValue } from '../../values/hash'
import type { Work } from '../work'
import type { ValueContext } from './context'
import { damaged } from './fault'
import { HashFiller } from './fillers'
import { PackedListpack, readPacked, walkPacked, type PackedForm } from './packed'
import { isPackedAsStored } from './sound-listpack'

const NO_EXPIRY = 0
const VALKEY_NO_EXPIRY = -1

export function* readPlainHash({ input }: ValueContext, hash: HashValue): Work {
  const filler = new HashFiller(hash, 'plain', false)
  for (let left = input.count(); left > 0; left--) {
    const field = input.stringAtHand() ?? (yield* input.string())
    filler.add([field, input.stringAtHand() ?? (yield* input.string()), NEVER])
  }
  filler.finish()
}

export function* readPackedHash({ input }: ValueContext, hash: HashValue, form: PackedForm): Work {
  const bytes = input.stringAtHand() ?? (yield* input.string())
  if (form === PackedListpack && isPackedAsStored(bytes, hash.space.limits['hash-max-listpack-entries']))
    return hash.loadListpack(bytes)
  const filler = new HashFiller(hash, 'packed', false)
  yield* walkPacked(input, new form(bytes), (packed) =>
    filler.add([packed.nextBytes(), packed.nextBytes(), NEVER]),
  )
  filler.finish()
}

/** Relative times count from the earliest, which comes first and is 1. */
export function* readExpiringHash(
  context: ValueContext,
  hash: HashValue,
  times: 'absolute' | 'relative',
): Work {
  const { input } = context
  const filler = new HashFiller(hash, 'plain', true)
  const base = times === 'relative' ? Number(input.int64()) - 1 : 0
  for (let left = input.count(); left > 0; left--) {
    const time = Number(input.unsigned())
    const expiry = time === NO_EXPIRY ? NEVER : base + time
    addUnlessExpired(context, filler, yield* input.string(), yield* input.string(), expiry)
  }
  filler.finish()
}

export function* readExpiringPackedHash(
  context: ValueContext,
  hash: HashValue,
  startsWithEarliest: boolean,
): Work {
  const filler = new HashFiller(hash, 'packed', true)
  if (startsWithEarliest) context.input.int64()
  yield* readPacked(context.input, PackedListpack, (packed) => {
    const [field, value, time] = [packed.nextBytes(), packed.nextBytes(), packed.nextInteger()]
    addUnlessExpired(context, filler, field, value, time === NO_EXPIRY ? NEVER : time)
  })
  filler.finish()
}

export function* readValkeyExpiringHash(context: ValueContext, hash: HashValue): Work {
  const { input } = context
  const filler = new HashFiller(hash, 'plain', true)
  for (let left = input.count(); left > 0; left--) {
    const [field, value, time] = [yield* input.string(), yield* input.string(), input.int64()]
    addUnlessExpired(context, filler, field, value, time === VALKEY_NO_EXPIRY ? NEVER : time)
  }
  filler.finish()
}

function addUnlessExpired(
  context: ValueContext,
  filler: HashFiller,
  field: Bytes,
  value: Bytes,
  expiry: Int64,
): void {
  if (expiry < 0) throw damaged("a field's expiry is negative")
  if (expiry < context.now) return context.fieldExpired()
  const isTooLate = expiry !== NEVER && expiry > LATEST_FIELD_EXPIRY
  if (isTooLate)
    context.notice('Field expiries were brought forward to the year 4199, the latest possible, in')
  filler.add([field, value, isTooLate ? LATEST_FIELD_EXPIRY : Number(expiry)])
}
