import type { Format } from '../../../api/values'
import { escapeBytes, unescapeBytes } from '../../escaped-text'
import { cbor } from './cbor'
import type { Structure } from './datum'
import { showHex, writeHex } from './hex'
import { showImage } from './image'
import { showJson, writeJson } from './json'
import { msgpack } from './msgpack'
import { parseNotation } from './parse-notation'
import { php } from './php'
import { pickle } from './pickle'
import { printNotation } from './print-notation'
import { protobuf } from './protobuf'

interface View {
  show: (bytes: Buffer) => string
  /** `former` is what the text was shown from. */
  write?: (text: string, former: Buffer) => Buffer
  /** Any bytes come back the same, so that need not be tried for each value. */
  isAlwaysExact?: true
}

export const views: Record<Format, View> = {
  text: { show: (bytes) => escapeBytes(bytes, '\n\t'), write: unescapeBytes, isAlwaysExact: true },
  hex: { show: showHex, write: writeHex, isAlwaysExact: true },
  json: { show: showJson, write: writeJson },
  msgpack: inNotation(msgpack),
  cbor: inNotation(cbor),
  php: inNotation(php),
  pickle: inNotation(pickle),
  protobuf: inNotation(protobuf),
  image: { show: showImage },
}

function inNotation({ read, write }: Structure): View {
  return {
    show: (bytes) => printNotation(read(bytes)),
    write: write && ((text) => write(parseNotation(text))),
  }
}
