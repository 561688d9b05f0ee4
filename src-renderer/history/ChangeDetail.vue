<script setup lang="ts">
import { ArrowUpRight, History, X } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { HistoryRow, KeySide } from '../../src-main/api/history'
import { useSourceTime } from '../shell/source-clock'
import { formatSize } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import ChangedElements from './ChangedElements.vue'
import { useHistory } from './history'
import { useRestore } from './restore'
import {
  restoreLabel,
  showClient,
  showCommand,
  showExpiry,
  showKeyName,
  showSize,
  showTime,
  summarize,
} from './wording'

const { row } = defineProps<{ row: HistoryRow }>()
defineEmits<{ open: []; close: [] }>()

const history = useHistory()
const restore = useRestore()
const now = useSourceTime()

const title = computed(() =>
  row.scope === 'key' ? showKeyName(row.key) : row.scope === 'gap' ? t('Not recorded') : `db${row.db}`,
)
const cause = computed(() =>
  [showTime(row.time, 'ms'), showCommand(row), showClient(row.origin)].filter(Boolean).join(' · '),
)

function showState(side: KeySide | null): string {
  return side
    ? [side.type, showSize(side), showExpiry(side, row.time)].filter(Boolean).join(', ')
    : t('no key')
}

/** What happened to the key itself, where that is more than a change within it. */
const outline = computed(() => {
  if (row.scope !== 'key' || row.from) return summarize(row)
  const { before, after } = row
  const isSame = before?.type === after?.type && before?.expiry === after?.expiry
  return isSame && row.first ? '' : `${showState(before)} → ${showState(after)}`
})

const caveat = computed(() => {
  const limit = formatSize(history.status?.limitBytes ?? 0)
  if (row.scope === 'database')
    return row.isRestorable || row.kind === 'shift'
      ? ''
      : t('The keys were not kept one by one, so this cannot be restored.')
  if (row.scope === 'gap') return ''
  if (!row.isRestorable)
    return t('Too large to keep: history holds up to {limit} of one change. It cannot be restored.', {
      limit,
    })
  return row.isCut
    ? t('The new value was too large to keep: history holds up to {limit} of one change.', { limit })
    : ''
})
</script>

<template>
  <div class="toolbar">
    <h3 class="data truncate" :title="title">{{ title }}</h3>
    <IconButton
      v-if="row.scope === 'key'"
      :icon="ArrowUpRight"
      :label="t('Go to this key')"
      small
      @click="$emit('open')"
    />
    <span class="spacer" />
    <NButton
      v-if="row.scope !== 'gap' && row.isRestorable"
      size="tiny"
      type="primary"
      :title="t('Put back what was there before this change')"
      @click="restore(row)"
    >
      {{ restoreLabel(row, now, history.status?.shifted) }}
    </NButton>
    <IconButton
      v-if="row.scope === 'key' && row.isRestorable && !row.from"
      :icon="History"
      :label="t('Return the whole key to just before this change')"
      @click="restore(row, 'key')"
    />
    <IconButton :icon="X" :label="t('Close the change')" @click="$emit('close')" />
  </div>
  <div class="body">
    <div class="facts">
      <p v-if="row.scope !== 'gap'" class="muted" :title="row.origin.script?.name">{{ cause }}</p>
      <p v-if="outline">{{ outline }}</p>
      <p v-if="caveat" class="caveat">{{ caveat }}</p>
    </div>
    <ChangedElements v-if="row.scope === 'key'" :row="row" />
  </div>
</template>

<style scoped>
.toolbar {
  gap: 4px;
  height: 32px;
  border-bottom: 0;
}

h3.data {
  font-weight: 600;
}

.body {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
  overflow-y: auto;
}

.facts {
  flex: none;
  padding: 0 10px 4px;
  font-size: 12px;
  overflow-wrap: anywhere;
}

.caveat {
  color: var(--warning);
}
</style>
