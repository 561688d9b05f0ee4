import { inject, provide, shallowReactive, watch, type InjectionKey } from 'vue'

/** Text that the user has typed and not saved. */
interface Unsaved {
  readonly text: string
}

/** By owner, such as a key, then by the place in its editor. */
const drafts = shallowReactive(new Map<string, Map<string, Unsaved>>())
const ownerInjection: InjectionKey<() => string | undefined> = Symbol('draft owner')

export function provideDraftOwner(owner: () => string | undefined): void {
  provide(ownerInjection, owner)
}

/** What was typed at `place` when its editor last went away. */
export function draftAt(place: string): Unsaved | undefined {
  const owner = inject(ownerInjection, undefined)?.()
  return owner === undefined ? undefined : drafts.get(owner)?.get(place)
}

/**
 * Keeps `unsaved` beyond the life of the calling component, until it turns undefined or is discarded.
 * Returns what to call with a text that has been saved, since the component may be gone by then.
 */
export function keepDraft(place: string, unsaved: () => Unsaved | undefined): (saved: string) => void {
  const owner = inject(ownerInjection, undefined)?.()
  if (owner === undefined) return () => undefined
  const keep = (draft: Unsaved | undefined): void => {
    const places = new Map(drafts.get(owner))
    if (draft) places.set(place, draft)
    else places.delete(place)
    if (places.size > 0) drafts.set(owner, places)
    else drafts.delete(owner)
  }
  watch(unsaved, keep, { flush: 'sync' })
  return (saved) => {
    if (drafts.get(owner)?.get(place)?.text === saved) keep(undefined)
  }
}

export function draftsOf(owner: string): Unsaved[] {
  return [...(drafts.get(owner)?.values() ?? [])]
}

export function discardDrafts(owner: string): void {
  drafts.delete(owner)
}

export function hasDrafts(): boolean {
  return drafts.size > 0
}
