import { jsonOfPayload } from '../../../engine'
import type { OpaqueContents } from '../../api/editors/opaque'
import { textOf } from '../keys/describe-key'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import type { EditorHandlers } from './open-key'

/** The type byte, the version and the checksum. */
const payloadFrameBytes = 11
/** Of the text as it is stored. Indenting makes a part a few times longer. */
const partLength = 64 << 10
const deepestIndent = 24

export function opaqueHandlers(sources: Sources): EditorHandlers<`opaque.${string}`> {
  return {
    async 'opaque.read'({ source, db, key, number }) {
      const [type, payload] = await sources.get(source).runAll(db, [
        ['TYPE', key],
        ['DUMP', key],
      ])
      if (!Buffer.isBuffer(payload)) throw new Refusal('gone', 'The key no longer exists.')
      const json = jsonOfPayload(payload)
      return {
        typeName: textOf(type),
        bytes: payload.length - payloadFrameBytes,
        json: json === undefined ? null : indentedPart(json, number),
      }
    },
  }
}

/** Only white space changes, so that every number keeps its digits and every member its place. */
export function indentedPart(json: string, wanted: number): NonNullable<OpaqueContents['json']> {
  const parts = Math.max(1, Math.ceil(json.length / partLength))
  const number = Math.min(wanted, parts - 1)
  const [start, end] = [number, number + 1].map((nth) => boundaryAt(json, nth * partLength)) as [
    number,
    number,
  ]
  let text = ''
  let depth = 0
  let inString = false
  let isEscaped = false
  let previous = ''
  for (let at = 0; at < end; at++) {
    const character = json[at]!
    let breaksLine = false
    if (inString) {
      inString = isEscaped || character !== '"'
      isEscaped = !isEscaped && character === '\\'
    } else if (character <= ' ') continue
    else {
      const [opened, closes] = [previous === '{' || previous === '[', character === '}' || character === ']']
      depth += Number(opened) - Number(closes)
      breaksLine = previous === ',' || opened !== closes
      if (previous === ':' && at >= start) text += ' '
      inString = character === '"'
      previous = character
    }
    if (at < start) continue
    if (breaksLine) text += `\n${'  '.repeat(Math.max(0, Math.min(depth, deepestIndent)))}`
    text += character
  }
  return { text, number, parts }
}

/** Never between the two halves of a character. */
function boundaryAt(text: string, at: number): number {
  return at >= text.length ? text.length : (text.codePointAt(at - 1) ?? 0) > 0xffff ? at + 1 : at
}
