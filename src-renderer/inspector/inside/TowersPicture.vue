<script setup lang="ts">
import { t } from '../../../language'

defineProps<{ heights: number[] }>()
</script>

<template>
  <div class="towers-picture" role="img" :aria-label="t('The heights of the first towers')">
    <i v-for="(height, nth) in heights" :key="nth" :style="{ height: `${height * 7}px` }" />
  </div>
</template>

<style scoped>
.towers-picture {
  display: flex;
  align-items: flex-end;
  gap: 2px;
}

i {
  flex: 1;
  max-width: 12px;
  background: repeating-linear-gradient(0deg, var(--accent) 0 6px, transparent 6px 7px);
  opacity: 0.65;
}
</style>
