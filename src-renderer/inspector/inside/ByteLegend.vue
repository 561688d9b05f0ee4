<script setup lang="ts">
import { computed } from 'vue'
import type { BytePart } from '../../../src-main/api/inside'
import { partNames } from './words'

const props = defineProps<{ kind: 'listpack' | 'intset' }>()
const parts = computed<BytePart[]>(() =>
  props.kind === 'intset' ? ['frame', 'data'] : ['frame', 'encoding', 'data', 'backLength'],
)
</script>

<template>
  <p class="legend">
    <span v-for="part in parts" :key="part"><i class="swatch" :data-part="part" />{{ partNames[part] }}</span>
  </p>
</template>

<style scoped src="./tints.css" />
