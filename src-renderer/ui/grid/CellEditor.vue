<script setup lang="ts">
import { Check, X } from '@lucide/vue'
import { computed, onMounted, useTemplateRef } from 'vue'
import { t } from '../../../language'
import IconButton from '../IconButton.vue'
import { rowHeight } from '../list/list-scroll'

/**
 * Floats over its cell instead of living in the row, so that the text, the caret and the focus outlast
 * the row's element. While the row is off screen or gone (`top` is null), it waits at the bottom.
 */
const props = defineProps<{
  label: string
  placeholder?: string
  /** Counted from 0. */
  columnIndex: number
  top: number | null
  viewportHeight: number
  saving: boolean
  invalid: boolean
}>()
const text = defineModel<string>({ required: true })
const emit = defineEmits<{ save: []; cancel: []; leave: [] }>()

const input = useTemplateRef('input')

/** Grows towards the middle of the list, where there is room. */
const position = computed(() => {
  if (props.top === null) return { bottom: 0 }
  return props.top < props.viewportHeight / 2
    ? { top: `${Math.round(props.top)}px` }
    : { bottom: `${Math.round(props.viewportHeight - props.top - rowHeight)}px` }
})

function onEnter(event: KeyboardEvent): void {
  if (event.isComposing || event.shiftKey) return
  event.preventDefault()
  emit('save')
}

function onWheel(event: WheelEvent): void {
  if (input.value!.scrollHeight > input.value!.clientHeight) event.stopPropagation()
}

function focus(): void {
  input.value?.focus()
}

onMounted(() => {
  focus()
  input.value!.select()
})

defineExpose({ focus })
</script>

<template>
  <div class="cell-editor" role="row" :class="{ parked: top === null }" :style="position">
    <p v-if="top === null" class="muted">{{ t('The row that you are editing is no longer in view.') }}</p>
    <div
      class="box"
      role="gridcell"
      :style="{ '--column': columnIndex + 1 }"
      @keydown.esc.stop="emit('cancel')"
    >
      <textarea
        ref="input"
        v-model="text"
        class="data"
        rows="1"
        spellcheck="false"
        :aria-label="label"
        :aria-invalid="invalid"
        :placeholder="placeholder"
        :readonly="saving"
        :style="{ maxHeight: `${Math.max(rowHeight, viewportHeight / 2)}px` }"
        @keydown.enter="onEnter"
        @wheel="onWheel"
        @blur="emit('leave')"
      />
      <!-- Pressing these leaves the focus in the text. -->
      <IconButton small :icon="Check" :label="t('Save')" @mousedown.prevent @click="emit('save')" />
      <IconButton small :icon="X" :label="t('Cancel edit')" @mousedown.prevent @click="emit('cancel')" />
    </div>
  </div>
</template>

<style scoped>
.cell-editor {
  position: absolute;
  inset-inline: 0;
  display: grid;
  grid-template-columns: var(--columns);
  pointer-events: none;
}

.box {
  display: flex;
  grid-column: var(--column);
  padding-right: 2px;
  border: 1px solid var(--accent);
  border-radius: 3px;
  background: var(--surface);
  box-shadow: 0 0 0 2px var(--accent-soft);
  pointer-events: auto;
}

.box > button {
  margin-top: 2px;
}

textarea {
  flex: 1;
  width: 0;
  padding: 3px 0 3px 9px;
  border: 0;
  outline: none;
  background: none;
  color: inherit;
  line-height: 18px;
  resize: none;
  field-sizing: content;
}

.parked {
  grid-template-columns: 1fr;
  gap: 4px;
  padding: 8px 16px 10px 10px;
  border-top: 1px solid var(--border);
  background: var(--panel);
  pointer-events: auto;
}

.parked .box {
  grid-column: 1;
}
</style>
