<script setup lang="ts">
import { t } from '../../../language'
import type { SlotRow } from '../../../src-main/api/inside'

/** A square for each slot: the further an entry lies from its home, the stronger the colour. */
defineProps<{ slots: SlotRow[]; columns: number; chosen?: number }>()
defineEmits<{ choose: [nth: number] }>()

function stateOf({ entry }: SlotRow): string {
  if (entry === null) return 'empty'
  if (entry === 'moved') return entry
  return entry.probes === 1 ? 'home' : entry.probes < 4 ? 'near' : 'far'
}
</script>

<template>
  <div
    class="slot-map"
    role="img"
    :aria-label="t('A map of the slots')"
    :style="{ gridTemplateColumns: `repeat(${columns}, 1fr)` }"
  >
    <i
      v-for="(slot, nth) in slots"
      :key="nth"
      :class="[stateOf(slot), { chosen: nth === chosen }]"
      @click="$emit('choose', nth)"
    />
  </div>
  <p class="legend">
    <span><i class="swatch home" />{{ t('1 probe') }}</span>
    <span><i class="swatch near" />2–3</span>
    <span><i class="swatch far" />4+</span>
    <span><i class="swatch empty" />{{ t('empty') }}</span>
    <span v-if="slots.some(({ entry }) => entry === 'moved')"
      ><i class="swatch moved" />{{ t('moved') }}</span
    >
  </p>
</template>

<style scoped src="./tints.css" />
<style scoped>
.slot-map {
  display: grid;
  gap: 2px;
}

.slot-map > i {
  border-radius: 2px;
  aspect-ratio: 1;
}

.empty {
  background: var(--hover);
}

.home {
  background: color-mix(in srgb, var(--accent) 35%, transparent);
}

.near {
  background: color-mix(in srgb, var(--accent) 65%, transparent);
}

.far {
  background: var(--accent);
}

.moved {
  background: var(--border-strong);
}

.chosen {
  outline: 2px solid var(--text);
}
</style>
