import type { Ref } from 'vue'
import { languageAmong, setLanguage, type Language } from '../../language'
import { call } from '../api/client'
import { usePreference } from '../api/preferences'
import { whenConnected } from '../api/subscriptions'

export type LanguageChoice = Language | 'system'

export function useLanguageChoice(): Ref<LanguageChoice> {
  return usePreference<LanguageChoice>('language', 'system')
}

export function languageOf(choice: LanguageChoice): Language {
  return choice === 'system' ? languageAmong(navigator.languages) : choice
}

/** Once, before any module with texts is loaded. Another language takes a reload. */
export async function adoptLanguage(): Promise<void> {
  const language = languageOf(useLanguageChoice().value)
  document.documentElement.lang = language
  whenConnected(() => call('preferences.speak', { language }))
  await setLanguage(language)
}
