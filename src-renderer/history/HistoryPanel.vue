<script setup lang="ts">
import { History, KeyRound, SearchX } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, onActivated, onDeactivated, ref, shallowRef, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { HistoryRow } from '../../src-main/api/history'
import { call, storeDeath } from '../api/client'
import { whenConnected } from '../api/subscriptions'
import { useLiveRefresh, useWorkspace } from '../shell/workspace'
import DataGrid from '../ui/grid/DataGrid.vue'
import { useElementSize } from '../ui/element-size'
import EmptyState from '../ui/EmptyState.vue'
import type { Column } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import SidePane from '../ui/SidePane.vue'
import TypeBadge from '../ui/TypeBadge.vue'
import ChangeDetail from './ChangeDetail.vue'
import { useHistory } from './history'
import HistoryFooter from './HistoryFooter.vue'
import HistoryToolbar from './HistoryToolbar.vue'
import { showClient, showCommand, showKeyName, showTime, summarize } from './wording'

const history = useHistory()
const workspace = useWorkspace()
const isShown = ref(true)
const selectedId = ref<string | null>(null)
/** Kept apart from the rows, so that it stays while they move on. */
const chosen = shallowRef<HistoryRow | null>(null)
const lacksKey = computed(() => history.view.followsKey && !history.followedKey)

/** While live updates are paused, the list ends where it did. */
let end: number | null = null
watch(
  () => workspace.paused,
  (paused) => (end = paused ? (history.status?.end ?? null) : null),
  { immediate: true, flush: 'sync' },
)

const rows = usePagedRows<HistoryRow>({
  fetch: (range, anchor) =>
    call('history.rows', {
      filter: history.filter,
      range,
      end,
      anchor: anchor && { id: anchor.row.id, index: anchor.index },
    }),
  idOf: (row) => String(row.id),
})

function close(): void {
  chosen.value = selectedId.value = null
}

function startOver(): void {
  close()
  void rows.reset()
}

/** Under a flood every row is new, and none is worth a flash. */
let seen = history.status?.end ?? 0
function refresh(): void {
  const fresh = (history.status?.end ?? 0) - seen
  seen += fresh
  if (isShown.value) void (fresh > 20 ? rows.reloadQuietly() : rows.reload())
}

watch([() => history.filter, () => storeDeath.value?.at], startOver)
watch(() => history.status, useLiveRefresh(refresh))
watch(
  () => history.status?.usedBytes === 0,
  (isEmpty) => isEmpty && startOver(),
)
whenConnected(rows.reloadQuietly)
onActivated(() => {
  isShown.value = true
  void rows.reloadQuietly()
})
onDeactivated(() => (isShown.value = false))

function keyText(row: HistoryRow): string {
  if (row.scope === 'gap') return ''
  return row.scope === 'key' ? showKeyName(row.key) : `db${row.db}`
}

function openKey(row: HistoryRow): void {
  if (row.scope === 'key' && row.key.head.length === row.key.length)
    workspace.reveal({ source: 'local', db: row.db, key: row.key.head })
}

const commandText = (row: HistoryRow): string => (row.scope === 'gap' ? '' : showCommand(row))
const clientText = (row: HistoryRow): string => (row.scope === 'gap' ? '' : showClient(row.origin))
const clientName = (row: HistoryRow): string =>
  (row.scope !== 'gap' && row.origin.kind === 'app' && row.origin.name) || clientText(row)

const feedSize = useElementSize(useTemplateRef('feed'))
const widthForAllColumns = 760
/** Beside a selected change, which tells its own time and command, those give way if the room is short. */
const hiddenColumns = computed(() => {
  if (history.view.followsKey) return ['key']
  return chosen.value && feedSize.width < widthForAllColumns ? ['time', 'command'] : []
})
const columns = computed(() => allColumns.filter(({ id }) => !hiddenColumns.value.includes(id)))
const allColumns: Column<HistoryRow>[] = [
  {
    id: 'time',
    title: t('Time'),
    width: 108,
    muted: true,
    text: (row) => showTime(row.time, 'ms').slice(-12),
  },
  { id: 'key', title: t('Key'), width: 110, grow: 3, searched: true, text: keyText },
  { id: 'change', title: t('Change'), width: 130, grow: 4, text: summarize },
  { id: 'command', title: t('Command'), width: 86, grow: 1.5, text: commandText },
  { id: 'client', title: t('Client'), width: 130, grow: 2, text: clientName },
]
</script>

<template>
  <div class="history-panel">
    <HistoryToolbar />
    <div class="panes">
      <div ref="feed" class="feed">
        <EmptyState v-if="lacksKey" :icon="KeyRound" :title="t('No key is open')">
          {{ t('Open a key, and its changes show here.') }}
        </EmptyState>
        <DataGrid
          v-else
          v-model:selected="selectedId"
          :label="t('Changes')"
          :rows="rows"
          :columns="columns"
          @select="chosen = $event"
          @activate="openKey"
          @keydown.esc="close"
        >
          <template #cell-time="{ row }">
            <span :title="showTime(row.time, 'ms')">{{ showTime(row.time, 'ms').slice(-12) }}</span>
          </template>
          <template #cell-key="{ row }">
            <template v-if="row.scope === 'key'">
              <TypeBadge compact :type="(row.after ?? row.before)?.type ?? 'string'" />
              <span v-if="row.db !== workspace.database.db" class="muted">db{{ row.db }}{{ ' ' }}</span>
            </template>
            <span :title="keyText(row)">{{ keyText(row) }}</span>
          </template>
          <template #cell-change="{ row }">
            <span :class="row.scope" :title="summarize(row)">{{ summarize(row) }}</span>
          </template>
          <template #cell-command="{ row }">
            <span :title="commandText(row)">{{ commandText(row) }}</span>
          </template>
          <template #cell-client="{ row }">
            <span :title="clientText(row)">{{ clientName(row) }}</span>
          </template>
          <template #empty>
            <EmptyState v-if="history.isFiltered" :icon="SearchX" :title="t('No change matches')">
              <template #actions
                ><NButton size="small" @click="history.clearFilters">{{
                  t('Clear the filters')
                }}</NButton></template
              >
            </EmptyState>
            <EmptyState
              v-else
              :icon="History"
              :title="history.view.followsKey ? t('No recorded change to this key') : t('No changes yet')"
            >
              {{ t('Each write shows here, with who made it and what was there before.') }}
            </EmptyState>
          </template>
        </DataGrid>
        <HistoryFooter
          v-if="history.status"
          :status="history.status"
          :shown="lacksKey ? 0 : (rows.page?.total ?? 0)"
        />
      </div>
      <SidePane
        v-if="chosen"
        name="history-detail"
        :label="t('Selected change')"
        side="right"
        :initial="380"
        :min="260"
        :max="900"
      >
        <ChangeDetail :key="chosen.id" :row="chosen" @open="openKey(chosen)" @close="close" />
      </SidePane>
    </div>
  </div>
</template>

<style scoped>
.history-panel,
.panes {
  display: flex;
  flex: 1;
  min-width: 0;
  min-height: 0;
}

.history-panel {
  flex-direction: column;
}

.feed {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 380px;
}

.type-badge {
  margin-right: 6px;
}

.database,
.gap {
  font-family: var(--font-ui);
  font-weight: 600;
}

.gap {
  color: var(--warning);
}
</style>
