import { onScopeDispose } from 'vue'
import { host } from '../api/client'
import { availableActions } from './actions'

const isMac = navigator.userAgent.includes('Mac')
const macSigns: Partial<Record<string, string>> = { Mod: '⌘', Shift: '⇧', Alt: '⌥' }

/** `Ctrl+K`, or `⌘K` */
export function showShortcut(shortcut: string): string {
  if (!isMac) return shortcut.replace('Mod', 'Ctrl')
  return shortcut.replace(/(\w+)\+/g, (_, modifier: string) => macSigns[modifier] ?? modifier)
}

function isPressed(shortcut: string, event: KeyboardEvent): boolean {
  const parts = shortcut.split('+')
  return (
    parts.at(-1)!.toLowerCase() === event.key.toLowerCase() &&
    parts.includes('Mod') === (isMac ? event.metaKey : event.ctrlKey) &&
    parts.includes('Shift') === event.shiftKey &&
    parts.includes('Alt') === event.altKey
  )
}

export function isBehindDialog(): boolean {
  return document.querySelector('[aria-modal="true"]') !== null
}

export function isTyping(): boolean {
  return document.activeElement?.matches(':read-write') ?? false
}

/** Runs actions from the keyboard and the native menu, except behind a dialog. */
export function useShortcuts(): void {
  function onKeydown(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.isComposing || isBehindDialog()) return
    const action = availableActions().find(({ shortcut, otherShortcut }) =>
      [shortcut, otherShortcut].some((keys) => keys && isPressed(keys, event)),
    )
    if (!action || (action.yieldsToTyping && isTyping())) return
    // This also keeps the native menu's accelerator from running it again.
    event.preventDefault()
    action.run()
  }

  window.addEventListener('keydown', onKeydown)
  onScopeDispose(() => window.removeEventListener('keydown', onKeydown))
  onScopeDispose(
    host().onMenuAction((chosen) => {
      if (!isBehindDialog())
        availableActions()
          .find(({ id }) => id === chosen)
          ?.run()
    }),
  )
}
