<script setup lang="ts">
import { t } from '../../../language'
import { formatType, type Layout } from './layout'

/** One record's bits from left to right, each field about as wide as its share. */
defineProps<{ layout: Layout }>()
</script>

<template>
  <ol class="layout-strip data" :aria-label="t('Layout')">
    <li
      v-for="{ name, type, offset } in layout.fields"
      :key="name"
      :style="{ flexGrow: type.width }"
      :title="t('{name}: bits {first} to {last}', { name, first: offset, last: offset + type.width - 1 })"
    >
      <span class="field truncate"
        >{{ name }} <span class="muted">{{ formatType(type) }}</span></span
      >
      <span class="offset">{{ offset }}</span>
    </li>
  </ol>
</template>

<style scoped>
.layout-strip {
  display: flex;
  flex: none;
  gap: 2px;
  margin: 0;
  padding: 10px 10px 4px;
  overflow: hidden;
  border-bottom: 1px solid var(--border);
  list-style: none;
}

li {
  display: grid;
  min-width: 0;
  overflow: hidden;
}

.field {
  padding: 0 7px;
  border-radius: 3px;
  background: var(--accent-soft);
  line-height: 24px;
  white-space: nowrap;
}

.offset {
  color: var(--text-faint);
  font-size: 10px;
  line-height: 16px;
}
</style>
