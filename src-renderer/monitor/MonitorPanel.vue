<script setup lang="ts">
import { Activity } from '@lucide/vue'
import { t, tn } from '../../language'
import type { CommandRow } from '../../src-main/api/traffic'
import { call } from '../api/client'
import { useAction } from '../shell/actions'
import { timeColumn } from '../traffic/columns'
import { useOpenedRow } from '../traffic/opened-row'
import RowDialog from '../traffic/RowDialog.vue'
import { useTraffic } from '../traffic/traffic'
import TrafficGrid from '../traffic/TrafficGrid.vue'
import TrafficToolbar from '../traffic/TrafficToolbar.vue'
import EmptyState from '../ui/EmptyState.vue'
import type { Column } from '../ui/grid'

const traffic = useTraffic('commands', (input) => call('monitor.rows', input))
const { source, isCostly, state } = traffic
const { opened, open } = useOpenedRow((id) => call('monitor.row', { source, id }))

const clientOf = ({ clientName, address }: CommandRow): string => `${clientName} ${address}`.trim()
const lineOf = ({ name, rest }: CommandRow): string => `${name} ${rest}`.trim()

const columns: Column<CommandRow>[] = [
  timeColumn,
  { id: 'db', title: t('DB'), width: 44, numeric: true, muted: true, text: ({ db }) => String(db) },
  { id: 'client', title: t('Client'), width: 200, grow: 1, text: clientOf },
  { id: 'command', title: t('Command'), width: 260, grow: 2.6, searched: true, text: lineOf },
]

useAction({
  id: 'monitor-pause',
  title: t('Pause or resume the monitor'),
  icon: Activity,
  run: () => (state.isPaused = !state.isPaused),
})
</script>

<template>
  <div class="monitor">
    <TrafficToolbar
      :traffic="traffic"
      :filter-label="t('Filter commands')"
      :count="(rows) => tn(rows, '{count} command', '{count} commands')"
    />
    <TrafficGrid :label="t('Commands')" :traffic="traffic" :columns="columns" @open="open">
      <template #cell-client="{ row }">
        {{ row.clientName && `${row.clientName} ` }}<span class="muted">{{ row.address }}</span>
      </template>
      <template #cell-command="{ row }">
        <span v-if="row.isFromScript" class="script">{{ t('script') }}</span>
        <b>{{ row.name }}</b>{{ ` ${row.rest}` }}
      </template>
      <template #empty>
        <EmptyState v-if="state.isPaused" :title="t('Paused')">
          {{
            isCostly
              ? t('MONITOR slows a busy server down, so it runs only once you resume.')
              : t('Nothing is recorded until you resume.')
          }}
        </EmptyState>
        <EmptyState v-else-if="state.filter.trim()" :title="t('No command matches yet')">
          {{ t('Commands that hold every word of the filter will show here.') }}
        </EmptyState>
        <EmptyState v-else :title="t('Waiting for commands')">
          {{ t('What your apps send will show here as it runs.') }}
        </EmptyState>
      </template>
    </TrafficGrid>
    <RowDialog
      v-if="opened"
      :title="t('Command')"
      :about="`${timeColumn.text(opened, 0)} · db${opened.db} · ${clientOf(opened)}`"
      :text="lineOf(opened)"
      @close="opened = undefined"
    />
  </div>
</template>

<style scoped>
.monitor {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

b {
  font-weight: 600;
}

.script {
  margin-right: 8px;
  padding: 1px 5px;
  border-radius: 3px;
  background: var(--hover);
  color: var(--text-muted);
  font: 11px var(--font-ui);
}
</style>
