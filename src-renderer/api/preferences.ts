import { computed, shallowReactive, watch, type Ref } from 'vue'
import { call, link, stuckScript } from './client'

const preferences = shallowReactive(new Map<string, unknown>())
let lastSave: Promise<unknown> = Promise.resolve()

/** Resolves once the preferences are there, or cannot be had for now: the window must then open to say why. */
export function loadPreferences(): Promise<void> {
  return new Promise((resolve) => {
    watch(stuckScript, () => resolve(), { once: true })
    watch(
      link,
      async ({ state }) => {
        if (state === 'connecting') return
        const result = await call('preferences.list', {})
        if (result.ok) for (const [name, value] of Object.entries(result.value)) preferences.set(name, value)
        resolve()
      },
      { immediate: true },
    )
  })
}

/** A value that outlives the window. It is plain JSON, and is saved when it is assigned. */
export function usePreference<Value>(name: string, initial: Value): Ref<Value> {
  return computed({
    get: () => (preferences.has(name) ? (preferences.get(name) as Value) : initial),
    set(value) {
      preferences.set(name, value)
      lastSave = call('preferences.set', { name, json: JSON.stringify(value) })
    },
  })
}

export async function preferencesSaved(): Promise<void> {
  await lastSave
}
