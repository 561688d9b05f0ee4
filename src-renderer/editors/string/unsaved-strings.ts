import { defineStore } from 'pinia'
import { markRaw } from 'vue'
import type { TypedText } from '../shared/value-text'

/** Typed text waits here while another key is open, or while its own key is gone. */
export const useUnsavedStrings = defineStore('unsaved-strings', () => ({
  byKey: markRaw(new Map<string, TypedText>()),
}))
