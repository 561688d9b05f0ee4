<script setup lang="ts">
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../language'
import { link, storeDeath as death } from '../api/client'
import { formatTime } from '../ui/format'
import NoticeBar from '../ui/NoticeBar.vue'

const dismissedAs = 'keyglass.dismissedRestart'

const dismissedAt = ref(Number(sessionStorage.getItem(dismissedAs)))

function dismiss(at: number): void {
  dismissedAt.value = at
  sessionStorage.setItem(dismissedAs, String(at))
}
</script>

<template>
  <NoticeBar v-if="link.state === 'restarting'">
    <strong>{{ t('The store stopped unexpectedly.') }}</strong>
    {{ t('It is being started again. What you see may be out of date.') }}
  </NoticeBar>
  <NoticeBar v-else-if="death && death.at !== dismissedAt">
    <strong>{{
      death.losesData
        ? t('The store stopped unexpectedly, and its data is gone.')
        : t('The store stopped unexpectedly, and was restarted from its log.')
    }}</strong>
    {{
      death.losesData
        ? t('It was kept in memory only, so the store has started again empty.')
        : t('Apps have to connect again. History and undo begin anew.')
    }}
    {{ t('Cause, at {time}: {cause}', { time: formatTime(death.at) ?? '', cause: death.reason }) }}
    <template #actions>
      <NButton size="small" @click="dismiss(death.at)">{{ t('Dismiss') }}</NButton>
    </template>
  </NoticeBar>
</template>
