<script setup lang="ts">
import { FileBox } from '@lucide/vue'
import { useMessage } from 'naive-ui'
import { onScopeDispose, ref, watch } from 'vue'
import { t } from '../../language'
import { useTabs } from './tabs'

/** Opens the files that are dropped anywhere on the window. */
const tabs = useTabs()
const message = useMessage()
const isOver = ref(false)

function onDragOver(event: DragEvent): void {
  if (!event.dataTransfer?.types.includes('Files')) return
  event.preventDefault()
  event.dataTransfer.dropEffect = 'copy'
  isOver.value = true
}

function onDragLeave({ relatedTarget }: DragEvent): void {
  if (!relatedTarget) isOver.value = false
}

function onDrop(event: DragEvent): void {
  isOver.value = false
  const files = [...(event.dataTransfer?.files ?? [])]
  if (files.length === 0) return
  // Otherwise the browser leaves the page for the file.
  event.preventDefault()
  void tabs.openDropped(files)
}

const listening = new AbortController()
window.addEventListener('dragenter', onDragOver, { signal: listening.signal })
window.addEventListener('dragleave', onDragLeave, { signal: listening.signal })
window.addEventListener('dragover', onDragOver, { signal: listening.signal })
window.addEventListener('drop', onDrop, { signal: listening.signal })
onScopeDispose(() => listening.abort())

watch(
  () => tabs.refusal,
  (refusal) => message.warning(t('The file could not be opened. {cause}', { cause: refusal?.message ?? '' })),
)
</script>

<template>
  <div v-if="isOver" class="file-drop">
    <p><FileBox :size="20" aria-hidden="true" />{{ t('Drop a snapshot to open it in a read-only tab') }}</p>
  </div>
</template>

<style scoped>
.file-drop {
  position: fixed;
  z-index: 3000;
  inset: 0;
  display: grid;
  padding: 12px;
  background: color-mix(in srgb, var(--panel) 96%, transparent);
  pointer-events: none;
}

p {
  display: flex;
  align-items: center;
  justify-content: center;
  gap: 10px;
  border: 2px dashed var(--accent);
  border-radius: 8px;
  font-size: 15px;
  font-weight: 500;
}
</style>
