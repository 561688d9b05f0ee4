<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import type { ServerFigures } from '../../src-main/api/connections'
import { formatCount, formatSize } from '../ui/format'

/** The status bar's figures, of the store or of a server. */
const { figures } = defineProps<{ figures: ServerFigures }>()

const keysLabel = computed(() => {
  const keys = figures.keyCounts.reduce((sum, count) => sum + count, 0)
  const databases = figures.keyCounts.filter((count) => count > 0).length
  return databases > 1
    ? t('{keys} keys in {databases} databases', { keys: formatCount(keys), databases })
    : tn(keys, '{count} key', '{count} keys')
})
</script>

<template>
  <span v-if="figures.clients !== null">{{ tn(figures.clients, '{count} client', '{count} clients') }}</span>
  <span v-if="figures.commandsPerSecond !== null">{{
    tn(Math.round(figures.commandsPerSecond), '{count} op/s', '{count} ops/s')
  }}</span>
  <span v-if="figures.keyCounts.length > 0">{{ keysLabel }}</span>
  <span v-else>{{ t('The server does not answer INFO for this user, so there are no figures.') }}</span>
  <span v-if="figures.memoryBytes !== null" :title="t('Memory in use')">{{
    formatSize(figures.memoryBytes)
  }}</span>
</template>

<style scoped>
span {
  align-self: center;
  padding: 0 12px;
}
</style>
