import { t } from '../../../language'
import type { KeyRef, KeyType } from '../../api/common'
import { encodingSettings, type EncodingReport } from '../../api/encoding'
import { latin1Of } from '../../sources/replies'
import type { Command, Source } from '../../sources/source'
import { speaks } from '../browsing/abilities'
import { pairsOf } from '../editors/items'
import { Refusal } from '../refusal'
import { isKeyType, lengthCommand, readByType } from './describe-key'
import { explanations } from './encoding-explanations'

/** Settings can make a listpack any size. Past this one, it is not read just to be measured. */
const largestMeasured = 256 * 1024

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
  if (encoding === undefined) throw new Refusal('refused', source.lacks?.('OBJECT ENCODING') ?? '')
  // Redis 5 calls a stream's encoding `unknown`.
  const name = read.type === 'stream' ? 'stream' : latin1Of(encoding)
  const bare = { name, formerly: null, why: '', gauges: [], next: '', settings: [] }
  if (settings === undefined) {
    const reason = source.lacks?.('CONFIG GET') ?? ''
    return { ...bare, why: t('Its limits are unknown. {reason}', { reason }) }
  }
  const isPacked = /^(listpack|ziplist)/.test(name)
  const measurable = isPacked && Number(memory) <= largestMeasured
  const values = new Map(pairsOf((settings as Buffer[]).map(latin1Of)))
  // Before Redis 7, listpacks were ziplists.
  const spelt = (setting: string): string =>
    values.has(setting) ? setting : setting.replace('listpack', 'ziplist')

  const explanation = explanations[read.type][name.replace('ziplist', 'listpack')]?.({
    length: Number(length),
    elements: measurable ? await readPacked(source, ref, read.type, Number(length)) : null,
    setting: (setting) => Number(values.get(spelt(setting))),
    packsLists: values.has('set-max-listpack-entries') || speaks(source, '7.2'),
    hasFieldExpiries: source.server?.product !== 'Valkey' && speaks(source, '7.4'),
  })
  const known = encodingSettings[read.type].flatMap((name) => {
    const value = values.get(spelt(name))
    return value === undefined
      ? []
      : [{ name, value, ...(spelt(name) !== name && { olderName: spelt(name) }) }]
  })
  return { ...bare, settings: known, ...explanation, ...(name === 'ziplist' && { formerly: null }) }
}

/** No more than `length` elements, in case the key has grown since. One step of a scan returns a whole listpack. */
async function readPacked(
  source: Source,
  ref: KeyRef,
  type: KeyType,
  length: number,
): Promise<Buffer[] | null> {
  const isScanned = type === 'set' || type === 'hash'
  const command: Command = isScanned
    ? [type === 'set' ? 'SSCAN' : 'HSCAN', ref.key, 0, 'COUNT', length]
    : [type === 'list' ? 'LRANGE' : 'ZRANGE', ref.key, 0, length - 1]
  const [answer] = (await readByType(source, ref, (now) => (now === type ? [command] : [])))?.answers ?? []
  return ((isScanned ? (answer as Buffer[][] | undefined)?.[1] : answer) as Buffer[] | undefined) ?? null
}
