import { Bytes, listpackSizeOf, LONGEST_EMBEDDED, NodeLimit } from '../../../engine'
import { t } from '../../../language'
import type { KeyRef, KeyType, ShownType } from '../../api/common'
import { encodingSettings, type EncodingGauge, type EncodingReport } from '../../api/encoding'
import type { Command, Source } from '../../sources/source'
import { pairsOf } from '../editors/items'
import { isKeyType, lengthCommand, readByType, textOf } from './describe-key'

/** Settings can make a listpack any size. Past this one, it is not read just to be measured. */
const largestMeasured = 256 * 1024

interface Facts {
  length: number
  /** All that is in a listpack, unless it is too large to read. */
  elements: Buffer[] | null
  setting(name: string): number
}

type Explanation = Omit<EncodingReport, 'name' | 'formerly' | 'settings'> & { formerly?: string }

const explanations: Record<KeyType, Partial<Record<string, (facts: Facts) => Explanation>>> = {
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
      next: t('It becomes a hashtable past this limit. Any other text makes it a listpack, if it fits one.'),
    }),
    listpack: (facts) => ({
      why: t(
        'The members are few and short, and not all have been integers, so they lie end to end in one block.',
      ),
      gauges: listpackGauges(facts, 'set'),
      next: t('It becomes a hashtable past either limit.'),
    }),
    hashtable: (facts) => outgrown(facts, 'set'),
  },
  hash: {
    listpack: (facts) => ({
      formerly: 'ziplist',
      why: t('The fields are few and short, so they lie end to end with their values in one block.'),
      gauges: listpackGauges(facts, 'hash'),
      next: t('It becomes a hashtable past either limit, or listpackex when a field gets an expiry.'),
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

/** Null when there is no such key, or its type is opaque. */
export async function explainEncoding(source: Source, ref: KeyRef): Promise<EncodingReport | null> {
  const { key } = ref
  const read = await readByType(source, ref, (type) =>
    isKeyType(type)
      ? [
          lengthCommand(type, key),
          ['OBJECT', 'ENCODING', key],
          ['MEMORY', 'USAGE', key],
          ['CONFIG', 'GET', `${type}-*`],
        ]
      : [],
  )
  if (!read || !isKeyType(read.type)) return null
  const [length, encoding, memory, settings] = read.answers
  const name = textOf(encoding)
  const measurable = name.startsWith('listpack') && Number(memory) <= largestMeasured
  const contents = measurable ? await readByType(source, ref, (type) => readAll(type, key)) : null
  const values = new Map(pairsOf((settings as Buffer[]).map(textOf)))

  const explanation = explanations[read.type][name]?.({
    length: Number(length),
    elements: contents?.type === read.type ? (contents.answers[0] as Buffer[]) : null,
    setting: (setting) => Number(values.get(setting)),
  })
  const known = encodingSettings[read.type].flatMap((name) => {
    const value = values.get(name)
    return value === undefined ? [] : [{ name, value }]
  })
  return { name, formerly: null, why: '', gauges: [], next: '', settings: known, ...explanation }
}

function readAll(type: ShownType, key: Uint8Array): Command[] {
  const commands: Partial<Record<ShownType, Command[]>> = {
    list: [['LRANGE', key, 0, -1]],
    set: [['SMEMBERS', key]],
    hash: [['HGETALL', key]],
    zset: [['ZRANGE', key, 0, -1]],
  }
  return commands[type] ?? []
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
