<script setup lang="ts">
import { t } from '../../language'
import { formatSize } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'

defineProps<{ neededBytes: number; maxmemory: number }>()
</script>

<template>
  <NoticeBar>{{
    t(
      'The store would take about {needed}, and maxmemory is {limit}. Import fewer keys, or raise the limit.',
      {
        needed: formatSize(neededBytes),
        limit: formatSize(maxmemory),
      },
    )
  }}</NoticeBar>
</template>
