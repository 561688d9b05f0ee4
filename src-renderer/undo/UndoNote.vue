<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../language'
import { useUndo } from './undo'

const undo = useUndo()

/** It shows for as long as its way back is the next step. */
const note = computed(() => {
  if (!undo.latest) return null
  const { kind, step } = undo.latest
  const back = kind === 'undo' ? ('redo' as const) : ('undo' as const)
  if (undo.next[back]?.id !== step.id) return null
  const values = { action: step.label }
  const texts = {
    action: t('Done: {action}', values),
    undo: t('Undone: {action}', values),
    redo: t('Redone: {action}', values),
  }
  return { text: texts[kind], back, subject: step.subject ?? undefined }
})

/** Quick steps end before they report any, so the bar does not flicker. */
const percent = computed(() => Math.round((undo.job.progress?.fraction ?? 0) * 100))
</script>

<template>
  <span class="undo-note">
    <span v-if="percent > 0" class="truncate">{{ t('Working… {percent}%', { percent }) }}</span>
    <span v-show="percent === 0" class="truncate" aria-live="polite" :title="note?.subject">{{
      note?.text
    }}</span>
    <button v-if="percent > 0" type="button" @click="undo.job.cancel()">{{ t('Stop') }}</button>
    <button v-else-if="note" type="button" @click="undo.run(note.back)">
      {{ note.back === 'undo' ? t('Undo it') : t('Redo it') }}
    </button>
  </span>
</template>

<style scoped>
.undo-note {
  display: flex;
  flex: none;
  align-items: center;
  max-width: max(90px, 100vw - 770px);
  margin-left: auto;
  padding-left: 12px;
}

button {
  align-self: stretch;
  padding: 0 8px;
  border: 0;
  background: none;
  color: var(--accent);
  font: inherit;
  cursor: pointer;
}

button:hover {
  text-decoration: underline;
}
</style>
