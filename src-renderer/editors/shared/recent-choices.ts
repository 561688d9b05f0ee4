import { computed, type Ref } from 'vue'
import { usePreference } from '../../api/preferences'

const mostChoices = 200
const longestSubject = 500

/** What the user chose for one subject, such as a key. The preference keeps the latest choices only. */
export function useRecentChoice<Choice>(preference: string, subject: string): Ref<Choice | undefined> {
  const choices = usePreference<[string, Choice][]>(preference, [])
  const id = subject.slice(0, longestSubject)
  return computed({
    get: () => choices.value.find(([other]) => other === id)?.[1],
    set(choice) {
      const others = choices.value.filter(([other]) => other !== id)
      if (choice !== undefined) others.unshift([id, choice])
      choices.value = others.slice(0, mostChoices)
    },
  })
}
