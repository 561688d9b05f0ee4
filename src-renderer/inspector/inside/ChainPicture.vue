<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../../language'
import type { ChainOverview } from '../../../src-main/api/inside'
import { formatCount } from '../../ui/format'

/** The first nodes, linked, each with its count and filled as far as it is large. */
const props = defineProps<{ chain: ChainOverview }>()

const largest = computed(() => Math.max(...props.chain.firstNodes.map((node) => node.listpackBytes)))
const more = computed(() => props.chain.nodes - props.chain.firstNodes.length)
</script>

<template>
  <div class="chain-picture" role="img" :aria-label="t('The first nodes, with the count of each')">
    <span
      v-for="node in chain.firstNodes"
      :key="node.number"
      class="node"
      :class="{ compressed: node.compressedBytes !== null }"
      :style="{ '--fill': `${(100 * (node.compressedBytes ?? node.listpackBytes)) / largest}%` }"
    >
      {{ formatCount(node.count) }}
    </span>
    <span v-if="more > 0" class="muted">+{{ formatCount(more) }}</span>
  </div>
</template>

<style scoped>
.chain-picture {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 8px;
  font-size: 11px;
  font-variant-numeric: tabular-nums;
  line-height: 20px;
}

.node {
  position: relative;
  min-width: 38px;
  padding: 0 3px;
  border: 1px solid var(--border-strong);
  border-radius: 3px;
  background: linear-gradient(90deg, var(--accent-soft) var(--fill), transparent 0);
  text-align: center;
}

.compressed {
  border-style: dashed;
}

.node:not(:last-child)::after {
  position: absolute;
  top: 50%;
  left: 100%;
  width: 9px;
  border-top: 1px solid var(--border-strong);
  content: '';
}
</style>
