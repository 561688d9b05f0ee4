<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { t } from '../../language'
import { useKeyTree } from '../keys/key-tree'
import { useOpenKey } from '../keys/open-key'
import type { OpenServerTab } from '../shell/tabs'
import { formatTime } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'

/** Tells of a dropped connection, a failover or a slot move, and reloads what is on screen after one. */
const { tab } = defineProps<{ tab: OpenServerTab }>()

const dismissedAt = ref(0)
const news = computed(() => {
  if (!tab.lastChange || tab.lastChange.at <= dismissedAt.value) return null
  const time = formatTime(tab.lastChange.at) ?? ''
  return tab.lastChange.change === 'failover'
    ? t(
        'There was a failover at {time}. The keys now come from the new primary, which may lack the last writes.',
        { time },
      )
    : t('Slots moved between the cluster’s nodes at {time}. The keys now come from their new nodes.', {
        time,
      })
})

watch([() => tab.link.state, () => tab.lastChange?.at], ([state]) => {
  if (state !== 'open') return
  void useKeyTree().rows.reloadQuietly()
  void useOpenKey().refresh()
})
</script>

<template>
  <NoticeBar v-if="tab.link.state === 'reconnecting'">
    <strong>{{ t('Reconnecting to {name}. What you see may be out of date.', { name: tab.name }) }}</strong>
    {{ tab.link.message }}
  </NoticeBar>
  <NoticeBar v-else-if="news">
    {{ news }}
    <template #actions>
      <NButton size="small" @click="dismissedAt = tab.lastChange?.at ?? 0">{{ t('Dismiss') }}</NButton>
    </template>
  </NoticeBar>
</template>
