<script setup lang="ts">
import { useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { Completion } from '../../src-main/api/console'

/** The focus stays in the input, which names the active option as `${id}-${active}`. */
const props = defineProps<{ id: string; completions: Completion[]; active: number }>()
defineEmits<{ choose: [completion: Completion] }>()

const list = useTemplateRef('list')
watch(
  () => [props.active, props.completions],
  () => list.value?.children[props.active]?.scrollIntoView({ block: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div
    :id="id"
    ref="list"
    class="completions"
    role="listbox"
    tabindex="0"
    :aria-label="t('Completions')"
    @mousedown.prevent
  >
    <div
      v-for="(completion, at) in completions"
      :id="`${id}-${at}`"
      :key="at"
      role="option"
      :aria-selected="at === active"
      @click="$emit('choose', completion)"
    >
      <span class="data truncate">{{ completion.text }}</span>
      <span v-if="completion.summary" class="summary muted truncate">{{ completion.summary }}</span>
    </div>
  </div>
</template>

<style scoped>
.completions {
  position: absolute;
  bottom: calc(100% + 4px);
  z-index: 5;
  min-width: 180px;
  max-width: min(600px, 90%);
  max-height: 200px;
  padding: 3px;
  overflow-y: auto;
  border: 1px solid var(--border-strong);
  border-radius: 6px;
  background: var(--raised);
  box-shadow: 0 4px 14px #00000026;
}

[role='option'] {
  display: flex;
  align-items: baseline;
  gap: 16px;
  line-height: 24px;
  padding: 0 8px;
  border-radius: 3px;
  cursor: default;
}

[role='option']:hover {
  background: var(--hover);
}

[role='option'][aria-selected='true'] {
  background: var(--accent-soft);
}

.data:not(:last-child) {
  flex: none;
  min-width: 16ch;
}

.summary {
  font: 12px var(--font-ui);
}
</style>
