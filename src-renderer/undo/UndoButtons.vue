<script setup lang="ts">
import { Redo2, Undo2 } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { onScopeDispose, watch } from 'vue'
import { t } from '../../language'
import type { UndoDirection } from '../../src-main/api/undo'
import { host, onIrreversible } from '../api/client'
import { useAction } from '../shell/actions'
import { isBehindDialog, isTyping, showShortcut } from '../shell/shortcuts'
import { confirmDanger } from '../ui/confirm'
import IconButton from '../ui/IconButton.vue'
import ConflictDialog from './ConflictDialog.vue'
import { useUndo } from './undo'

const undo = useUndo()
const message = useMessage()

const ways = [
  { direction: 'undo', name: t('Undo'), icon: Undo2, shortcut: 'Mod+Z', otherShortcut: undefined },
  { direction: 'redo', name: t('Redo'), icon: Redo2, shortcut: 'Mod+Shift+Z', otherShortcut: 'Mod+Y' },
] as const

function titleOf(direction: UndoDirection): string {
  const action = undo.next[direction]?.label
  if (direction === 'undo') return action ? t('Undo: {action}', { action }) : t('Nothing to undo')
  return action ? t('Redo: {action}', { action }) : t('Nothing to redo')
}

function tooltipOf({ direction, shortcut }: (typeof ways)[number]): string {
  const subject = undo.next[direction]?.subject
  return `${titleOf(direction)} (${showShortcut(shortcut)})${subject ? `\n${subject}` : ''}`
}

/** CodeMirror keeps a history of its own, and takes this event. A plain field leaves it to the browser. */
function undoTyping(direction: UndoDirection): void {
  const inputType = direction === 'undo' ? 'historyUndo' : 'historyRedo'
  const event = new InputEvent('beforeinput', { inputType, bubbles: true, cancelable: true })
  if (document.activeElement?.dispatchEvent(event)) document.execCommand(direction)
}

for (const { direction, icon, shortcut, otherShortcut } of ways) {
  useAction({
    id: `${direction}-step`,
    get title() {
      return titleOf(direction)
    },
    icon,
    shortcut,
    otherShortcut,
    yieldsToTyping: true,
    when: () => undo.next[direction] !== null,
    run: () => undo.run(direction),
  })
}

onScopeDispose(
  host().onMenuAction((chosen) => {
    if (chosen !== 'undo' && chosen !== 'redo') return
    if (isTyping()) undoTyping(chosen)
    else if (!isBehindDialog()) void undo.run(chosen)
  }),
)

watch(
  () => undo.warning,
  (warning) => warning && message.warning(warning.text, { duration: 8000, closable: true }),
)

onScopeDispose(
  onIrreversible((message) =>
    confirmDanger({
      title: t('Go on without undo?'),
      message,
      action: t('Go on'),
      effect: 'final',
      isElsewhere: true,
    }),
  ),
)
</script>

<template>
  <IconButton
    v-for="way in ways"
    :key="way.direction"
    :icon="way.icon"
    :label="way.name"
    :title="tooltipOf(way)"
    :disabled="!undo.next[way.direction]"
    @click="undo.run(way.direction)"
  />
  <ConflictDialog v-if="undo.question" v-bind="undo.question" />
</template>
