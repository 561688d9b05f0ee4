import { isUtf8 } from 'node:buffer'
import { CodecError, deeper, expectWellFormed } from '../problem'
import { indentJson } from './indent-json'
import { parseNotation } from './parse-notation'
import { respaceJson } from './respace-json'
import { tokensOf } from './tokens'

// What JSON.parse makes is never used: tokens go through as text, so no number or escape is rewritten.

export function isJson(bytes: Buffer): boolean {
  return isUtf8(bytes) && mistakeIn(bytes.toString()) === undefined
}

export function showJson(bytes: Buffer): string {
  const json = bytes.toString()
  expectWellFormed(isJson(bytes))
  expectShallow(json)
  return indentJson(json)
}

export function writeJson(text: string, former: Buffer): Buffer {
  const mistake = mistakeIn(text)
  if (mistake !== undefined) {
    // V8 does not always say where, but the notation's parser finds most mistakes too.
    const at = /at position (\d+)/.exec(mistake)?.[1]
    if (at === undefined) parseNotation(text)
    throw new CodecError({ kind: 'syntax', at: at === undefined ? at : Number(at) })
  }
  expectShallow(text)
  return Buffer.from(respaceJson(text, former.toString()))
}

function mistakeIn(json: string): string | undefined {
  try {
    JSON.parse(json)
    return undefined
  } catch (error) {
    return String(error)
  }
}

function expectShallow(json: string): void {
  let depth = 0
  for (const { text } of tokensOf(json)) {
    if (text === '{' || text === '[') depth = deeper(depth)
    else if (text === '}' || text === ']') depth--
  }
}
