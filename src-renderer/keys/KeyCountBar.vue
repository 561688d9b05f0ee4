<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import { formatCount } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useKeyMenus } from './key-menus'
import { useKeySelection } from './key-selection'
import { useKeyTree } from './key-tree'

/** How many keys there are, and what can be done to those that are selected or pass the filter. */
const tree = useKeyTree()
const selection = useKeySelection()
const menus = useKeyMenus()

const count = computed(() => {
  if (!tree.summary) return ''
  const { keys, state } = tree.summary
  if (selection.count !== null) {
    const values = { selected: formatCount(selection.count) }
    return tn(keys, '{selected} of {count} key selected', '{selected} of {count} keys selected', values)
  }
  if (state === 'behind')
    return tn(
      keys,
      'About {count} key: waiting for writes to ease',
      'About {count} keys: waiting for writes to ease',
    )
  if (state === 'counting') return tn(keys, 'Counting… {count} key so far', 'Counting… {count} keys so far')
  return tree.filtered
    ? tn(keys, '{count} matching key', '{count} matching keys')
    : tn(keys, '{count} key', '{count} keys')
})

const items = computed(() => {
  if (selection.marks) return menus.forSelection().flat()
  return tree.filtered && tree.summary?.keys ? menus.forMatches().flat() : []
})
</script>

<template>
  <div class="key-count-bar muted">
    <span class="truncate" role="status" aria-live="off" :aria-label="t('Key count')">{{ count }}</span>
    <IconButton
      v-for="item in items"
      :key="item.id"
      :icon="item.icon"
      :label="item.label"
      :danger="item.danger"
      :disabled="selection.marks !== null && !selection.count"
      small
      @click="item.run"
    />
  </div>
</template>

<style scoped>
.key-count-bar {
  display: flex;
  flex: none;
  align-items: center;
  gap: 2px;
  height: 28px;
  padding: 0 10px 0 12px;
  border-top: 1px solid var(--border);
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}

span {
  flex: 1;
}
</style>
