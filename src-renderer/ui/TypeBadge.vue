<script setup lang="ts">
import { t } from '../../language'
import type { ShownType } from '../../src-main/api/common'
import { typeHues } from './type-hues'

/** `compact` is the single letter for rows of a tree. */
defineProps<{ type: ShownType; compact?: boolean }>()

const looks: Record<ShownType, { name: string; letter: string }> = {
  string: { name: t('string'), letter: 'S' },
  list: { name: t('list'), letter: 'L' },
  set: { name: t('set'), letter: 'E' },
  zset: { name: t('sorted set'), letter: 'Z' },
  hash: { name: t('hash'), letter: 'H' },
  stream: { name: t('stream'), letter: 'X' },
  json: { name: t('JSON'), letter: 'J' },
  array: { name: t('array'), letter: 'A' },
  vectorset: { name: t('vector set'), letter: 'V' },
  module: { name: t('module value'), letter: 'M' },
}
</script>

<template>
  <span
    class="type-badge"
    :class="{ compact }"
    :style="{ '--hue': typeHues[type] }"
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
