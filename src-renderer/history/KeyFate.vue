<script setup lang="ts">
import { TimerOff, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, shallowRef, watch } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import type { DatabaseRow, KeyRow } from '../../src-main/api/history'
import { call } from '../api/client'
import { useOpenKey } from '../keys/open-key'
import { useSourceTime } from '../shell/source-clock'
import EmptyState from '../ui/EmptyState.vue'
import { useHistory } from './history'
import { useRestore } from './restore'
import { restoreLabel, tellFate } from './wording'

/** Stands in for an open key that is gone, and says who or what removed it, where history knows. */
const props = defineProps<{ keyRef: KeyRef }>()

const open = useOpenKey()
const history = useHistory()
const restore = useRestore()
const now = useSourceTime()
const fate = shallowRef<KeyRow | DatabaseRow | null>(null)

const titles: Partial<Record<string, string>> = {
  expired: t('This key has expired'),
  del: t('This key was deleted'),
  rename_from: t('This key was renamed'),
  move_from: t('This key was moved to another database'),
}
const title = computed(() => titles[open.lastEvent ?? ''] ?? t('This key no longer exists'))

watch(
  () => open.revision,
  async () => {
    const { source, db, key } = props.keyRef
    const result = source === 'local' ? await call('history.fate', { db, key }) : null
    fate.value = result?.ok ? result.value : null
  },
  { immediate: true },
)
</script>

<template>
  <EmptyState :icon="open.lastEvent === 'expired' ? TimerOff : Trash2" :title="title">
    <span v-if="fate" class="line">{{ tellFate(fate) }}</span>
    <span v-if="fate?.scope === 'key' && !fate.isRestorable" class="line">{{
      t('Its value was too large to keep.')
    }}</span>
    <span class="line">{{ t('If an app writes it again, it will show here.') }}</span>
    <template v-if="fate" #actions>
      <NButton
        v-if="fate.scope === 'key' && fate.isRestorable"
        size="small"
        type="primary"
        @click="restore(fate)"
      >
        {{ restoreLabel(fate, now, history.status?.shifted) }}
      </NButton>
      <NButton size="small" @click="history.showOpenKey">{{ t('Show its history') }}</NButton>
    </template>
  </EmptyState>
</template>

<style scoped>
.line {
  display: block;
}
</style>
