<script setup lang="ts">
import { Plus, SkipBack, SkipForward, ZoomIn, ZoomOut } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../../language'
import { call } from '../../api/client'
import IconButton from '../../ui/IconButton.vue'
import { useReadOnly } from '../../ui/read-only'
import { invalid, useEditor } from '../shared/editor'
import { parseOffset } from './bits'
import { zoomLevels } from './grid-layout'

defineProps<{ level: number }>()
const emit = defineEmits<{
  zoom: [by: number]
  seek: [direction: 'next' | 'previous']
  go: [offset: number]
  /** The value may have grown to hold it. */
  set: [offset: number]
  problem: [message: string]
}>()

const editor = useEditor()
const readOnly = useReadOnly()
const typed = ref('')
const notAnOffset = t('An offset is a whole number from 0 to 4,294,967,295.')

function go(): void {
  const offset = parseOffset(typed.value)
  if (offset === null) emit('problem', notAnOffset)
  else emit('go', offset)
}

function showSetForm(): void {
  editor.showForm({
    title: t('Set a bit'),
    fields: [
      {
        label: t('Offset'),
        initial: typed.value,
        placeholder: t('Past the end, the value grows to reach it'),
      },
    ],
    action: t('Set bit'),
    async submit(text) {
      const offset = parseOffset(text)
      if (offset === null) return invalid(notAnOffset)
      const result = await call('bitmap.flip', { ...editor.key, offset, to: true })
      if (result.ok) emit('set', offset)
      return result
    },
  })
}
</script>

<template>
  <NInput
    v-model:value="typed"
    class="offset"
    size="small"
    :placeholder="t('Go to offset')"
    :input-props="{ 'aria-label': t('Go to offset'), spellcheck: false }"
    @keydown.enter.prevent="go"
  />
  <div class="buttons">
    <IconButton :icon="SkipBack" :label="t('Previous set bit')" @click="emit('seek', 'previous')" />
    <IconButton :icon="SkipForward" :label="t('Next set bit')" @click="emit('seek', 'next')" />
    <IconButton :icon="ZoomOut" :label="t('Zoom out')" :disabled="level === 0" @click="emit('zoom', -1)" />
    <IconButton
      :icon="ZoomIn"
      :label="t('Zoom in')"
      :disabled="level === zoomLevels.length - 1"
      @click="emit('zoom', 1)"
    />
    <IconButton v-if="!readOnly" :icon="Plus" :label="t('Set a bit')" @click="showSetForm" />
  </div>
</template>

<style scoped>
.offset {
  flex: 0 1 130px;
  min-width: 0;
}

.buttons {
  display: flex;
}
</style>
