import type { Ref } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { usePreference } from '../../api/preferences'
import { bytesToText, textToBytes } from '../../ui/bytes'
import { invalid } from '../shared/editor'
import { parseLayout } from './layout'

const mostLayouts = 200
const longestPattern = 1000

/** Both as the user typed them. The pattern is a Redis glob. */
export interface SavedLayout {
  pattern: string
  layout: string
}

/** The latest comes first, and wins where several match. The initial one is for the sample data. */
export function useSavedLayouts(): Ref<SavedLayout[]> {
  return usePreference<SavedLayout[]>('bitfield.layouts', [
    { pattern: 'player:stats:*', layout: 'level:u8 score:i16 gold:u32' },
  ])
}

/** The key's layout if it has one, and a pattern for a new one. */
export async function findLayout(
  key: KeyRef,
  among = useSavedLayouts().value,
): Promise<Result<{ saved: SavedLayout | undefined; proposed: string }>> {
  const patterns = among.map(({ pattern }) => textToBytes(pattern))
  const result = await call('bitfield.pattern', { ...key, patterns })
  if (!result.ok) return result
  const { matching, proposed } = result.value
  return { ok: true, value: { saved: among[matching ?? -1], proposed: bytesToText(proposed) } }
}

/** It takes the place of a layout that has the same pattern. */
export async function saveLayout(key: KeyRef, typed: SavedLayout): Promise<Result<unknown>> {
  const parsed = parseLayout(typed.layout)
  if (!parsed.ok) return parsed
  if (typed.pattern.length > longestPattern)
    return invalid(t('A pattern has at most {most} characters.', { most: longestPattern }))
  const found = await findLayout(key, [typed])
  if (!found.ok) return found
  if (!found.value.saved) return invalid(t('The pattern does not match this key’s name.'))
  const layouts = useSavedLayouts()
  const others = layouts.value.filter(({ pattern }) => pattern !== typed.pattern)
  layouts.value = [{ ...typed, layout: typed.layout.trim() }, ...others].slice(0, mostLayouts)
  return found
}

export function forgetLayout(forgotten: SavedLayout): void {
  const layouts = useSavedLayouts()
  layouts.value = layouts.value.filter(({ pattern }) => pattern !== forgotten.pattern)
}
