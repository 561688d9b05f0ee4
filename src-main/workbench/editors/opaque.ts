import { JSON_TYPE, jsonOfPayload } from '../../../engine'
import { t } from '../../../language'
import type { OpaqueContents } from '../../api/editors/opaque'
import { latin1Of } from '../../sources/replies'
import type { Source } from '../../sources/source'
import { orOlder } from '../browsing/abilities'
import { measureWhole } from '../browsing/copy-by-dump'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { indentJson } from '../values/formats/indent-json'
import type { EditorHandlers } from './open-key'

/** The type byte, the version and the checksum. */
const payloadFrameBytes = 11
/** Of the text as it is stored. Indenting makes a part a few times longer. */
const partLength = 64 << 10
const largestServerJson = 8 << 20

export function opaqueHandlers(sources: Sources): EditorHandlers<`opaque.${string}`> {
  return {
    async 'opaque.read'({ source: name, db, key, number }) {
      const source = sources.get(name)
      if (source.server) return readOnServer(source, db, key, number)
      const [type, payload] = await source.runAll(db, [
        ['TYPE', key],
        ['DUMP', key],
      ])
      if (!Buffer.isBuffer(payload)) throw new Refusal('gone', t('The key no longer exists.'))
      const json = jsonOfPayload(payload)
      return {
        typeName: latin1Of(type),
        bytes: payload.length - payloadFrameBytes,
        json: json === undefined ? null : indentedPart(json, number),
      }
    },
  }
}

/** Only RedisJSON is read, and only once its size is known to be within bounds. */
async function readOnServer(
  source: Source,
  db: number,
  key: Uint8Array,
  number: number,
): Promise<OpaqueContents> {
  const typeName = latin1Of(await source.run(db, ['TYPE', key]))
  const bytes = await measureWhole(source, { db, key })
  if (typeName !== JSON_TYPE) return { typeName, bytes, json: null }
  if (bytes > largestServerJson)
    throw new Refusal(
      'refused',
      t(
        'Reading a JSON value of over 8 MB would hold up the server. Use JSON.GET with a path in the console.',
      ),
    )
  const json = await orOlder(
    source,
    'JSON.GET',
    async () => ((await source.run(db, ['JSON.GET', key])) as Buffer | null)?.toString(),
    async () => {
      const payload = (await source.run(db, ['DUMP', key])) as Buffer | null
      return payload ? jsonOfPayload(payload) : undefined
    },
  )
  return { typeName, bytes, json: json === undefined ? null : indentedPart(json, number) }
}

export function indentedPart(json: string, wanted: number): NonNullable<OpaqueContents['json']> {
  const parts = Math.max(1, Math.ceil(json.length / partLength))
  const number = Math.min(wanted, parts - 1)
  const text = indentJson(
    json,
    boundaryAt(json, number * partLength),
    boundaryAt(json, (number + 1) * partLength),
  )
  return { text, number, parts }
}

/** Never between the two halves of a character. */
function boundaryAt(text: string, at: number): number {
  return at >= text.length ? text.length : (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at
}
