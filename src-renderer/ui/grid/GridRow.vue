<script setup lang="ts" generic="Row">
import type { Column, RowAction } from '.'
import IconButton from '../IconButton.vue'

defineProps<{
  columns: Column<Row>[]
  activeColumn: Column<Row> | undefined
  /** Those to show now. Null in a grid that has none for any row. */
  actions: RowAction<Row>[] | null
  selected: boolean
  readOnly: boolean
}>()
const emit = defineEmits<{
  choose: [column: Column<Row>]
  activate: [column: Column<Row>]
  run: [action: RowAction<Row>]
}>()
defineSlots<{ default(props: { column: Column<Row> }): unknown }>()
</script>

<template>
  <div class="cells" :class="{ selected }">
    <div
      v-for="column in columns"
      :key="column.id"
      class="cell data truncate"
      :class="{ number: column.numeric, muted: column.muted, active: column === activeColumn }"
      role="gridcell"
      :aria-readonly="readOnly || !column.edit"
      @click="emit('choose', column)"
      @dblclick="emit('activate', column)"
    >
      <slot :column="column" />
    </div>
    <div v-if="actions" :class="{ actions: actions.length > 0 }" role="gridcell">
      <IconButton
        v-for="action in actions"
        :key="action.label"
        small
        :icon="action.icon"
        :label="action.label"
        :danger="action.danger"
        :tabindex="selected ? 0 : -1"
        @click="emit('run', action)"
      />
    </div>
  </div>
</template>

<style scoped>
.cells {
  display: grid;
  flex: 1;
  grid-template-columns: var(--columns);
  height: 100%;
  border-bottom: 1px solid color-mix(in srgb, var(--border) 55%, transparent);
}

.cell {
  padding: 0 10px;
  line-height: calc(var(--row-height) - 1px);
}

.cell[aria-readonly='true'] {
  user-select: text;
}

[role='grid']:focus .selected .active {
  border-radius: 3px;
  box-shadow: inset 0 0 0 1px var(--accent);
}

/* In reach however wide the columns are, so it must hide the cells that it lies over. */
.actions {
  position: sticky;
  right: 0;
  background: linear-gradient(var(--tint) 0 0) var(--surface);
  --tint: var(--hover);
  display: flex;
  align-items: center;
  justify-content: flex-end;
  gap: 2px;
  padding-right: 14px;
}

.selected .actions {
  --tint: var(--accent-soft);
}
</style>
