import { expect } from 'vitest'
import type { Coded, Reading } from '../../../api/values'
import { codecs } from '../codecs'

export const latin1 = (text: string) => Buffer.from(text, 'latin1')
export const hex = (digits: string) => Buffer.from(digits.replace(/ /g, ''), 'hex')
export const base64 = (text: string) => Buffer.from(text, 'base64')
export const oneLine = (text: string) => text.replace(/,\n */g, ', ').replace(/\n */g, '')

export function valueOf<Value>(answer: Coded<Value>): Value {
  if ('problem' in answer) expect.fail(JSON.stringify(answer.problem))
  return answer.value
}

export async function decode(bytes: Uint8Array, reading: Partial<Reading> = {}) {
  return valueOf(await codecs.decode({ bytes, ...reading }))
}

export async function attemptEdit(
  bytes: Uint8Array,
  change: (text: string) => string,
  reading?: Partial<Reading>,
) {
  const { layers, format, text } = await decode(bytes, reading)
  return codecs.encode({ bytes, layers, format, text: change(text) })
}

export async function edit(...request: Parameters<typeof attemptEdit>) {
  return Buffer.from(valueOf(await attemptEdit(...request)))
}
