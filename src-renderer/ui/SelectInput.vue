<script setup lang="ts" generic="Value">
import { ChevronDown } from '@lucide/vue'

/** The browser's own list, which screen readers and keyboards know, in the look of the other inputs. */
defineOptions({ inheritAttrs: false })
defineProps<{ choices: readonly { value: Value; label: string }[]; small?: boolean }>()
const value = defineModel<Value>({ required: true })
</script>

<template>
  <span class="select-input" :class="{ small }">
    <select v-model="value" v-bind="$attrs">
      <option v-for="choice in choices" :key="choice.label" :value="choice.value">{{ choice.label }}</option>
    </select>
    <ChevronDown :size="13" aria-hidden="true" />
  </span>
</template>

<style scoped>
.select-input {
  position: relative;
  flex: 1;
  min-width: 0;
}

select {
  width: 100%;
  height: 30px;
  padding: 0 28px 0 11px;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  appearance: none;
  background: var(--surface);
  color: inherit;
  font: inherit;
  text-overflow: ellipsis;
}

select:disabled {
  opacity: 0.5;
}

.lucide {
  position: absolute;
  top: 9px;
  right: 10px;
  color: var(--text-faint);
  pointer-events: none;
}

.small select {
  height: 26px;
  padding-left: 8px;
}

.small .lucide {
  top: 7px;
}
</style>
