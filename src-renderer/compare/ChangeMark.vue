<script setup lang="ts">
import type { Change } from '../../src-main/api/compare'
import { changeWords } from './words'

defineProps<{ change: Change }>()

const signs: Record<Change, string> = { changed: '~', added: '+', removed: '−' }
</script>

<template>
  <span
    class="change-mark"
    :class="change"
    role="img"
    :aria-label="changeWords[change]"
    :title="changeWords[change]"
    >{{ signs[change] }}</span
  >
</template>

<style scoped>
.change-mark {
  display: inline-block;
  flex: none;
  width: 16px;
  margin-right: 8px;
  border-radius: 3px;
  background: light-dark(oklch(0.93 0.045 var(--hue)), oklch(0.33 0.055 var(--hue)));
  color: light-dark(oklch(0.44 0.11 var(--hue)), oklch(0.85 0.09 var(--hue)));
  font: 600 12px/16px var(--font-data);
  text-align: center;
}

.changed {
  --hue: 255;
}

.added {
  --hue: 150;
}

/* Amber, since red is for what destroys. */
.removed {
  --hue: 75;
}
</style>
