<script setup lang="ts">
import { computed } from 'vue'
import { tn } from '../../language'
import type { KeySample } from '../../src-main/api/keys'
import { excerptToText } from '../ui/bytes'
import { showName } from './key-name'

/** The first few of some keys, and how many follow. */
const props = defineProps<{ label: string; sample: KeySample; most?: number }>()

const names = computed(() => props.sample.names.slice(0, props.most))
</script>

<template>
  <ul class="quoted" :aria-label="label">
    <li v-for="(name, at) in names" :key="at" class="data truncate">
      {{ name.length > 0 ? excerptToText(name) : showName(name.head) }}
    </li>
    <li v-if="sample.count > names.length" class="muted">
      {{ tn(sample.count - names.length, 'and {count} more', 'and {count} more') }}
    </li>
  </ul>
</template>

<style scoped>
ul {
  flex: none;
  margin: 0;
  font-size: 12px;
  line-height: 18px;
  list-style: none;
}
</style>
