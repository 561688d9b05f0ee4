import { t } from '../../language'
import type { EncodingSettingName } from '../../src-main/api/encoding'

const whenItGrows = t(
  'At once, for each key when it next grows. A key that has outgrown its compact encoding does not go back.',
)
const whenItIsWritten = t(
  'At once, for what is written from now on. A key that has outgrown its listpack does not go back.',
)
const forNewEntries = t('At once, for entries that are added from now on. Full nodes stay as they are.')

/** What each setting means, and when a change takes effect. */
export const settingNotes: Record<EncodingSettingName, { meaning: string; effect: string }> = {
  'hash-max-listpack-entries': {
    meaning: t('The most fields that a hash keeps in a listpack.'),
    effect: whenItGrows,
  },
  'hash-max-listpack-value': {
    meaning: t('The longest field or value, in bytes, that a hash keeps in a listpack.'),
    effect: whenItIsWritten,
  },
  'set-max-intset-entries': {
    meaning: t('The most integers that a set keeps in an intset.'),
    effect: whenItGrows,
  },
  'set-max-listpack-entries': {
    meaning: t('The most members that a set keeps in a listpack.'),
    effect: whenItGrows,
  },
  'set-max-listpack-value': {
    meaning: t('The longest member, in bytes, that a set keeps in a listpack.'),
    effect: whenItIsWritten,
  },
  'zset-max-listpack-entries': {
    meaning: t('The most members that a sorted set keeps in a listpack.'),
    effect: whenItGrows,
  },
  'zset-max-listpack-value': {
    meaning: t('The longest member, in bytes, that a sorted set keeps in a listpack.'),
    effect: whenItIsWritten,
  },
  'list-max-listpack-size': {
    meaning: t(
      'How much one listpack of a list holds: a number of elements, or -1 to -5 for 4, 8, 16, 32 or 64 KB.',
    ),
    effect: t('At once, for elements that are written from now on. Full nodes stay as they are.'),
  },
  'list-compress-depth': {
    meaning: t(
      'How many nodes at each end of a quicklist are left uncompressed. With 0, none is compressed.',
    ),
    effect: t('For lists that become quicklists from now on.'),
  },
  'stream-node-max-entries': {
    meaning: t('The most entries in one node of a stream. 0 is no limit.'),
    effect: forNewEntries,
  },
  'stream-node-max-bytes': {
    meaning: t('The most bytes in one node of a stream. 0 is no limit.'),
    effect: forNewEntries,
  },
}
