import { Bytes, listpackSizeOf, LONGEST_EMBEDDED, NodeLimit } from '../../../engine'
import { t } from '../../../language'
import type { KeyType } from '../../api/common'
import type { EncodingGauge, EncodingReport } from '../../api/encoding'

interface Facts {
  length: number
  /** All that is in a listpack, unless it is too large to read. */
  elements: Buffer[] | null
  /** NaN for one that the server does not have. */
  setting(name: string): number
  /** Since Redis 7.2, small lists and sets are listpacks. */
  packsLists: boolean
  hasFieldExpiries: boolean
}

type Explanation = Omit<EncodingReport, 'name' | 'formerly' | 'settings'> & { formerly?: string }

/** By type, and then by encoding. */
export const explanations: Record<KeyType, Partial<Record<string, (facts: Facts) => Explanation>>> = {
  string: {
    int: () => ({
      why: t('The value spells a 64-bit integer, so it is kept as a number.'),
      gauges: [],
      next: t('Setting other text makes it embstr or raw. A change in place, such as APPEND, makes it raw.'),
    }),
    embstr: (facts) => ({
      why: t('The value is short enough to share one allocation with its key.'),
      gauges: [embeddedGauge(facts)],
      next: t('It becomes raw past this length, or with any change in place, such as APPEND.'),
    }),
    raw: (facts) => ({
      why:
        facts.length > LONGEST_EMBEDDED
          ? t('The value is too long to share an allocation with its key, so it has its own.')
          : t(
              'The value was changed in place, as by APPEND, SETRANGE or SETBIT, so it has its own allocation.',
            ),
      gauges: [embeddedGauge(facts)],
      next: t('Setting a value within this length makes it embstr, or int if it spells an integer.'),
    }),
  },
  list: {
    listpack: (facts) => ({
      formerly: 'ziplist',
      why: t('The list is small, so its elements lie end to end in one block.'),
      gauges: listGauges(facts),
      next: t('It becomes a quicklist when it outgrows one block.'),
    }),
    quicklist: (facts) => {
      const { bytes, count } = nodeLimit(facts)
      const size = bytes / 1024
      if (!facts.packsLists) {
        const why = t('On this server every list is a chain of packed blocks.')
        return { why, gauges: [], next: t('A new block starts when the last is full.') }
      }
      return {
        formerly: 'linkedlist',
        why:
          count === Infinity
            ? t('The list outgrew one block of {size} KB, so it is a chain of listpacks.', { size })
            : t(
                'The list outgrew one block of {count} elements or {size} KB, so it is a chain of listpacks.',
                { count, size },
              ),
        gauges: listGauges(facts),
        next: t('It becomes a listpack again once it has shrunk to one block, half full at most.'),
      }
    },
  },
  set: {
    intset: (facts) => ({
      why: t('Every member is an integer, so they are kept as one sorted array.'),
      gauges: [countGauge(facts, 'set-max-intset-entries')],
      next: facts.packsLists
        ? t('It becomes a hashtable past this limit. Any other text makes it a listpack, if it fits one.')
        : t('It becomes a hashtable past this limit, or with any other text.'),
    }),
    listpack: (facts) => ({
      why: t(
        'The members are few and short, and not all have been integers, so they lie end to end in one block.',
      ),
      gauges: listpackGauges(facts, 'set'),
      next: t('It becomes a hashtable past either limit.'),
    }),
    hashtable: (facts) =>
      facts.packsLists
        ? outgrown(facts, 'set')
        : {
            why: t('A member is or was no integer, or it once had more members than an intset may hold.'),
            gauges: [],
            next: t('It keeps this encoding when it shrinks, until it is loaded from a snapshot.'),
          },
  },
  hash: {
    listpack: (facts) => ({
      formerly: 'ziplist',
      why: t('The fields are few and short, so they lie end to end with their values in one block.'),
      gauges: listpackGauges(facts, 'hash'),
      next: facts.hasFieldExpiries
        ? t('It becomes a hashtable past either limit, or listpackex when a field gets an expiry.')
        : t('It becomes a hashtable past either limit.'),
    }),
    listpackex: (facts) => ({
      why: t(
        'The hash is small and a field has been given an expiry, so its listpack holds a time for each field.',
      ),
      gauges: listpackGauges(facts, 'hash'),
      next: t('It becomes a hashtable past either limit.'),
    }),
    hashtable: (facts) => outgrown(facts, 'hash'),
  },
  zset: {
    listpack: (facts) => ({
      formerly: 'ziplist',
      why: t('The members are few and short, so they lie end to end in one block, in order of score.'),
      gauges: listpackGauges(facts, 'zset'),
      next: t('It becomes a skiplist past either limit.'),
    }),
    skiplist: (facts) => outgrown(facts, 'zset'),
  },
  stream: {
    stream: () => ({
      why: t('Entries are packed into listpacks in order of ID. A new one starts at either limit.'),
      gauges: [],
      next: t('A stream has no other encoding.'),
    }),
  },
}

function embeddedGauge({ length }: Facts): EncodingGauge {
  return { measure: 'size', used: length, limit: LONGEST_EMBEDDED, setting: null }
}

function countGauge(facts: Facts, setting: string): EncodingGauge {
  return { measure: 'count', used: facts.length, limit: facts.setting(setting), setting }
}

function listpackGauges(facts: Facts, type: KeyType): EncodingGauge[] {
  const count = countGauge(facts, `${type}-max-listpack-entries`)
  if (!facts.elements) return [count]
  const setting = `${type}-max-listpack-value`
  const used = facts.elements.reduce((longest, { length }) => Math.max(longest, length), 0)
  return [count, { measure: 'longest', used, limit: facts.setting(setting), setting }]
}

function nodeLimit(facts: Facts): NodeLimit {
  return new NodeLimit({ 'list-max-listpack-size': facts.setting('list-max-listpack-size') })
}

function listGauges(facts: Facts): EncodingGauge[] {
  const { bytes, count } = nodeLimit(facts)
  const counted = count !== Infinity
  const setting = 'list-max-listpack-size'
  const gauges: EncodingGauge[] = counted
    ? [{ measure: 'count', used: facts.length, limit: count, setting }]
    : []
  if (!facts.elements) return gauges
  const used = listpackSizeOf(facts.elements.map((element) => Bytes.wrap(element)))
  return [...gauges, { measure: 'size', used, limit: bytes, setting: counted ? null : setting }]
}

/** A collection does not record what made it convert, so when its count is no reason, both are named. */
function outgrown(facts: Facts, type: 'set' | 'hash' | 'zset'): Explanation {
  const count = countGauge(facts, `${type}-max-listpack-entries`)
  const limit = facts.setting(`${type}-max-listpack-value`)
  const [tooMany, tooLong] =
    type === 'hash'
      ? [
          t('It has more fields than a listpack may hold.'),
          t(
            'A field or value is or was longer than {limit} B, or it once had more fields than a listpack may hold.',
            { limit },
          ),
        ]
      : [
          t('It has more members than a listpack may hold.'),
          t(
            'A member is or was longer than {limit} B, or it once had more members than a listpack may hold.',
            { limit },
          ),
        ]
  return {
    why: count.used > count.limit ? tooMany : tooLong,
    gauges: [count],
    next: t('It keeps this encoding when it shrinks, until it is loaded from a snapshot.'),
  }
}
