<script setup lang="ts">
import { Search } from '@lucide/vue'
import { NInput } from 'naive-ui'

defineProps<{ label: string }>()
const text = defineModel<string>({ required: true })

/** On the input itself: `NInput` takes one `keydown` listener, which is left for the parent. */
function clearOnEscape({ key }: KeyboardEvent): void {
  if (key === 'Escape') text.value = ''
}
</script>

<template>
  <NInput
    v-model:value="text"
    class="search-input"
    size="small"
    :clearable="text !== ''"
    :placeholder="label"
    :input-props="{ 'aria-label': label, spellcheck: false, onKeydown: clearOnEscape }"
  >
    <template #prefix><Search :size="13" class="muted" aria-hidden="true" /></template>
  </NInput>
</template>

<style scoped>
.search-input {
  flex: 1000 1 0;
  min-width: 0;
  max-width: 240px;
}

.search-input :deep(.n-input__placeholder span) {
  overflow: hidden;
  text-overflow: ellipsis;
}
</style>
