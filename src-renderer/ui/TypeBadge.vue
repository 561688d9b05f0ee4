<script setup lang="ts">
import type { ShownType } from '../../src-main/api/common'

/** `compact` is the single letter for rows of a tree. */
defineProps<{ type: ShownType; compact?: boolean }>()

const looks: Record<ShownType, { name: string; letter: string; hue: number }> = {
  string: { name: 'string', letter: 'S', hue: 300 },
  list: { name: 'list', letter: 'L', hue: 150 },
  set: { name: 'set', letter: 'E', hue: 75 },
  zset: { name: 'sorted set', letter: 'Z', hue: 340 },
  hash: { name: 'hash', letter: 'H', hue: 255 },
  stream: { name: 'stream', letter: 'X', hue: 195 },
  json: { name: 'JSON', letter: 'J', hue: 115 },
  array: { name: 'array', letter: 'A', hue: 225 },
  vectorset: { name: 'vector set', letter: 'V', hue: 275 },
  module: { name: 'module value', letter: 'M', hue: 55 },
}
</script>

<template>
  <span
    class="type-badge"
    :class="{ compact }"
    :style="{ '--hue': looks[type].hue }"
    role="img"
    :aria-label="looks[type].name"
    :title="looks[type].name"
  >
    {{ compact ? looks[type].letter : type }}
  </span>
</template>

<style scoped>
.type-badge {
  display: inline-block;
  flex: none;
  padding: 0 6px;
  border-radius: 3px;
  background: light-dark(oklch(0.93 0.045 var(--hue)), oklch(0.33 0.055 var(--hue)));
  color: light-dark(oklch(0.44 0.11 var(--hue)), oklch(0.85 0.09 var(--hue)));
  font: 600 10.5px/20px var(--font-ui);
  letter-spacing: 0.04em;
  text-align: center;
  text-transform: uppercase;
  user-select: none;
}

.compact {
  width: 16px;
  padding: 0;
  font-size: 10px;
  letter-spacing: 0;
  line-height: 16px;
}
</style>
