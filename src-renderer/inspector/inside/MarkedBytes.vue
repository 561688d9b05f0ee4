<script setup lang="ts">
import type { HexRow } from '../../../src-main/api/inside'
import { partNames } from './words'

/** Bytes in hex, tinted by what they do. `chosen` is the number of a piece to outline. */
defineProps<{ bytes: HexRow['bytes']; chosen?: number }>()
defineEmits<{ choose: [piece: number] }>()
</script>

<template>
  <span class="marked-bytes data">
    <span
      v-for="({ value, part, piece }, nth) in bytes"
      :key="nth"
      :data-part="part"
      :class="{ chosen: piece === chosen, starts: nth > 0 && piece !== bytes[nth - 1]!.piece }"
      :title="partNames[part]"
      @click="$emit('choose', piece)"
      v-text="value.toString(16).padStart(2, '0')"
    />
  </span>
</template>

<style scoped src="./tints.css" />
<style scoped>
.marked-bytes {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(21px, 1fr));
  align-content: center;
  row-gap: 2px;
  height: 100%;
  line-height: 20px;
  text-align: center;
}

.starts {
  border-left: 2px solid transparent;
  background-clip: padding-box;
}

.chosen {
  box-shadow:
    inset 0 2px var(--accent),
    inset 0 -2px var(--accent);
  font-weight: 700;
}
</style>
