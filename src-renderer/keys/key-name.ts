import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import { bytesToText, excerptToText } from '../ui/bytes'

const longestShown = 512

/** A key's name, or a part of it, for display only: a long one is cut, and an empty one can be seen. */
export function showName(name: Uint8Array): string {
  if (name.length === 0) return t('(empty name)')
  return excerptToText({ head: name.subarray(0, longestShown), length: name.length })
}

export function identityOfKey({ source, db, key }: KeyRef): string {
  return JSON.stringify([source, db, bytesToText(key)])
}
