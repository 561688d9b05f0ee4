<script setup lang="ts" generic="Row">
import { ArrowDown, ArrowUp } from '@lucide/vue'
import { t } from '../../../language'
import { followDrag } from '../drag'
import type { Column } from '.'

defineProps<{ columns: Column<Row>[]; hasActions: boolean }>()
/** A null width gives the column its own width back. */
const emit = defineEmits<{ resize: [columnId: string, width: number | null] }>()

function startResize(event: PointerEvent, columnId: string): void {
  const from = (event.currentTarget as HTMLElement).parentElement!.offsetWidth
  followDrag(event, ({ x }) => emit('resize', columnId, Math.max(56, from + x)))
}
</script>

<template>
  <div class="grid-header" role="row" aria-rowindex="1">
    <div
      v-for="column in columns"
      :key="column.id"
      class="heading"
      :class="{ numeric: column.numeric }"
      role="columnheader"
      :aria-sort="column.sort?.order"
    >
      <button v-if="column.sort" type="button" @click="column.sort.toggle()">
        {{ column.title }}
        <component
          :is="column.sort.order === 'ascending' ? ArrowUp : ArrowDown"
          :size="12"
          aria-hidden="true"
        />
      </button>
      <span v-else class="truncate">{{ column.title }}</span>
      <span
        class="grip"
        @pointerdown.left="startResize($event, column.id)"
        @dblclick="emit('resize', column.id, null)"
      />
    </div>
    <div v-if="hasActions" role="columnheader" :aria-label="t('Actions')" />
  </div>
</template>

<style scoped>
.grid-header {
  display: grid;
  flex: none;
  grid-template-columns: var(--columns);
  height: 28px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  color: var(--text-muted);
  font-size: 12px;
  font-weight: 500;
  user-select: none;
}

.heading {
  position: relative;
  display: flex;
  align-items: center;
  padding: 0 10px;
}

.numeric {
  justify-content: flex-end;
}

button {
  display: flex;
  align-items: center;
  gap: 4px;
  padding: 0;
  border: 0;
  outline-offset: 2px;
  background: none;
  color: var(--text);
  font: inherit;
  cursor: pointer;
}

.grip {
  position: absolute;
  inset: 7px 0 7px auto;
  width: 7px;
  border-right: 1px solid var(--border);
  cursor: col-resize;
}

.grip:is(:hover, :active) {
  border-color: var(--accent);
}
</style>
