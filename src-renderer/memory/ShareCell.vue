<script setup lang="ts">
import MeterBar from '../ui/MeterBar.vue'
import { formatShare } from './sized-keys'

defineProps<{ share: number }>()
</script>

<template>
  <span class="share-cell"><MeterBar :share="share" />{{ formatShare(share) }}</span>
</template>

<style scoped>
.share-cell {
  display: grid;
  grid-template-columns: 1fr 54px;
  align-items: center;
}
</style>
