<script setup lang="ts">
import { computed } from 'vue'
import { t, tn } from '../../language'
import { formatDuration } from '../ui/format'

/** Says how long a list is, and where it falls short of being whole and current. */
const props = defineProps<{ count: string; skipped: number; restMilliseconds: number }>()

const text = computed(() => {
  const { count, skipped, restMilliseconds } = props
  return [
    count,
    skipped > 0 && tn(skipped, '{count} skipped', '{count} skipped'),
    restMilliseconds > 3000 && t('read every {time}', { time: formatDuration(restMilliseconds) }),
  ]
    .filter(Boolean)
    .join(' · ')
})
</script>

<template>
  <p class="muted number truncate">{{ text }}</p>
</template>
