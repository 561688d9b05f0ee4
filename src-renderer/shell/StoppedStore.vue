<script setup lang="ts">
import { PowerOff } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { t } from '../../language'
import type { LinkState } from '../../src-main/api/host'
import { host } from '../api/client'
import EmptyState from '../ui/EmptyState.vue'

defineProps<{ link: LinkState & { state: 'stopped' } }>()
</script>

<template>
  <EmptyState problem :icon="PowerOff" :title="t('The store has stopped')">
    <template v-if="link.death">
      {{ t('It kept failing, so it is no longer restarted by itself.') }}
      {{
        link.death.losesData
          ? t('Its data was kept in memory only, and is gone.')
          : t('Its data is in the data folder.')
      }}
      <br />{{ t('Cause: {cause}', { cause: link.death.reason }) }}
    </template>
    <template v-else>{{ link.message }}</template>
    <template v-if="link.canRestart" #actions>
      <NButton size="small" type="primary" @click="host().restartStore()">
        {{ t('Start the store again') }}
      </NButton>
    </template>
  </EmptyState>
</template>
