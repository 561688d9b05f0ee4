import { jsonOfPayload } from '../../../engine'
import { t } from '../../../language'
import type { OpaqueContents } from '../../api/editors/opaque'
import { textOf } from '../keys/describe-key'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { indentJson } from '../values/formats/indent-json'
import type { EditorHandlers } from './open-key'

/** The type byte, the version and the checksum. */
const payloadFrameBytes = 11
/** Of the text as it is stored. Indenting makes a part a few times longer. */
const partLength = 64 << 10

export function opaqueHandlers(sources: Sources): EditorHandlers<`opaque.${string}`> {
  return {
    async 'opaque.read'({ source, db, key, number }) {
      const [type, payload] = await sources.get(source).runAll(db, [
        ['TYPE', key],
        ['DUMP', key],
      ])
      if (!Buffer.isBuffer(payload)) throw new Refusal('gone', t('The key no longer exists.'))
      const json = jsonOfPayload(payload)
      return {
        typeName: textOf(type),
        bytes: payload.length - payloadFrameBytes,
        json: json === undefined ? null : indentedPart(json, number),
      }
    },
  }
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
