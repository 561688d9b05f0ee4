<script setup lang="ts">
import { tn } from '../../language'
import type { KeySample } from '../../src-main/api/keys'
import { excerptToText } from '../ui/bytes'
import { showName } from './key-name'

/** The first few of some keys, and how many follow. */
defineProps<{ label: string; sample: KeySample }>()
</script>

<template>
  <ul class="quoted" :aria-label="label">
    <li v-for="(name, at) in sample.names" :key="at" class="data truncate">
      {{ name.length > 0 ? excerptToText(name) : showName(name.head) }}
    </li>
    <li v-if="sample.count > sample.names.length" class="muted">
      {{ tn(sample.count - sample.names.length, 'and {count} more', 'and {count} more') }}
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
