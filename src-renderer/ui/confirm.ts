import { shallowRef } from 'vue'

export interface Question {
  /** Such as "Delete 25 keys?" */
  title: string
  /** Exactly what will be touched, with a count. */
  message: string
  /** A key, field or member to show as data. */
  subject?: string
  /** The verb on the red button. */
  action: string
  /** It is not about the source in front, whose name it must then not bear. */
  isElsewhere?: boolean
  /** Adds the line about undo: for a `write` to the shown source, or for what is `final` anywhere. */
  effect?: 'write' | 'final'
}

/** What `ConfirmDialog` is showing. */
export const openQuestion = shallowRef<(Question & { answer(confirmed: boolean): void }) | null>(null)

/** Asks before something is destroyed. Cancel has the focus, so a stray Enter does no harm. */
export function confirmDanger(question: Question): Promise<boolean> {
  openQuestion.value?.answer(false)
  return new Promise((resolve) => {
    openQuestion.value = {
      ...question,
      answer(confirmed) {
        openQuestion.value = null
        resolve(confirmed)
      },
    }
  })
}
