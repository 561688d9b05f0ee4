import { onScopeDispose, shallowReactive, type Component } from 'vue'

/** Something that the user can do from the command palette, a shortcut or a native menu. */
interface Action {
  /** A native menu's item runs the action whose id is its `MenuAction`. */
  id: string
  title: string
  icon?: Component
  /** Such as `Mod+Shift+F`, where `Mod` is Cmd on macOS and Ctrl elsewhere. */
  shortcut?: string
  /** It works too, but is not shown. */
  otherShortcut?: string
  /** In a text field, its shortcuts are the field's. */
  yieldsToTyping?: boolean
  /** Whether it can be done now. */
  when?: () => boolean
  run: () => unknown
}

const registered = shallowReactive(new Set<Action>())

/** Offers an action for as long as the calling component or store lives. */
export function useAction(action: Action): void {
  registered.add(action)
  onScopeDispose(() => registered.delete(action))
}

export function availableActions(): Action[] {
  return [...registered].filter(({ when }) => when?.() ?? true)
}
