<script setup lang="ts">
import { AlarmClockOff, Unplug, Users } from '@lucide/vue'
import { NCheckbox, useMessage } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import { t, tn } from '../../language'
import type { ClientPage, ClientRow } from '../../src-main/api/activity'
import type { Result } from '../../src-main/api/method'
import { call } from '../api/client'
import SearchInput from '../ui/SearchInput.vue'
import { showName } from '../keys/key-name'
import { confirmDanger } from '../ui/confirm'
import DataGrid from '../ui/grid/DataGrid.vue'
import EmptyState from '../ui/EmptyState.vue'
import { formatShortDuration } from '../ui/format'
import type { Column, RowAction } from '../ui/grid'
import { usePagedRows } from '../ui/list/paged-rows'
import { describeState, describeWait, isBlocked } from './client-words'
import { openKey } from './key-links'
import KeyLink from './KeyLink.vue'
import ListNote from './ListNote.vue'
import { nodeColumns, type NodeScope } from './node-scope'
import { usePollingWhileShown } from './while-shown'

const props = defineProps<NodeScope>()

const message = useMessage()
const filter = ref('')
const onlyBlocked = ref(false)
const latest = shallowRef<ClientPage>()

const rows = usePagedRows<ClientRow>({
  async fetch(range) {
    const query = { filter: filter.value.slice(0, 200), onlyBlocked: onlyBlocked.value }
    const result = await call('clients.rows', { source: props.source, node: props.node, range, ...query })
    latest.value = result.ok ? result.value : undefined
    return result
  },
  idOf: ({ node, id }) => `${node}/${id}`,
})
usePollingWhileShown(rows.reload)
watch([filter, onlyBlocked, () => props.node], rows.reset)

const columns = computed<Column<ClientRow>[]>(() => [
  { id: 'name', title: t('Name'), width: 104, grow: 2, text: ({ name }) => name },
  { id: 'address', title: t('Address'), width: 132, grow: 0.5, muted: true, text: ({ address }) => address },
  ...nodeColumns(props),
  { id: 'library', title: t('Library'), width: 80, grow: 2, muted: true, text: ({ library }) => library },
  { id: 'db', title: t('DB'), width: 42, numeric: true, text: ({ db }) => String(db) },
  {
    id: 'age',
    title: t('Age'),
    width: 58,
    numeric: true,
    text: (row) => formatShortDuration(row.ageSeconds * 1000),
  },
  {
    id: 'idle',
    title: t('Idle'),
    width: 58,
    numeric: true,
    text: (row) => formatShortDuration(row.idleSeconds * 1000),
  },
  { id: 'command', title: t('Last command'), width: 110, grow: 1, text: ({ lastCommand }) => lastCommand },
  { id: 'state', title: t('State'), width: 110, grow: 3, text: describeState },
  {
    id: 'wait',
    title: t('Blocked on'),
    width: 186,
    grow: 4,
    text: (row) => [...(row.wait?.keys ?? []).map(({ head }) => showName(head)), describeWait(row)].join(' '),
  },
])

/** A narrow window cuts these, so a tooltip has them whole. */
const wordyColumns = computed(() => columns.value.filter(({ grow, id }) => grow && id !== 'wait'))

const actions: RowAction<ClientRow>[] = [
  {
    label: t('Unblock'),
    icon: AlarmClockOff,
    when: (row) => isBlocked(row) && !!latest.value?.canUnblock,
    run: ({ node, id }) => finish(call('clients.unblock', { source: props.source, node, id })),
  },
  {
    label: t('Kill'),
    icon: Unplug,
    danger: true,
    onDeleteKey: true,
    when: () => !!latest.value?.canKill,
    run: kill,
  },
]

async function kill({ node, id, name, address }: ClientRow): Promise<void> {
  const isConfirmed = await confirmDanger({
    title: t('Kill client {id}?', { id }),
    subject: `${name} ${address}`.trim(),
    message: t(
      'This one connection is closed, with its subscriptions and any open transaction. Most apps connect again by themselves.',
    ),
    action: t('Kill'),
    effect: 'final',
  })
  if (isConfirmed) await finish(call('clients.kill', { source: props.source, node, id, address }))
}

async function finish(work: Promise<Result<null>>): Promise<void> {
  const result = await work
  if (!result.ok) message.warning(result.error.message)
  await rows.reload()
}
</script>

<template>
  <div v-if="rows.page || !rows.failure" class="toolbar">
    <SearchInput v-model="filter" :label="t('Filter clients')" />
    <NCheckbox v-model:checked="onlyBlocked">{{ t('Only blocked') }}</NCheckbox>
    <span class="spacer" />
    <ListNote
      v-if="latest"
      :count="tn(latest.total, '{count} client', '{count} clients')"
      :skipped="latest.skipped"
      :rest-milliseconds="latest.restMilliseconds"
    />
  </div>
  <DataGrid
    :label="t('Clients')"
    :rows="rows"
    :columns="columns"
    :actions="actions"
    @activate="({ db, wait }) => openKey(db, wait?.keys[0])"
  >
    <template v-for="{ id, text } in wordyColumns" :key="id" #[`cell-${id}`]="{ row, index }">
      <span :title="text(row, index)">{{ text(row, index) }}</span>
    </template>
    <template #cell-wait="{ row }">
      <span class="wait" :title="describeWait(row)">
        <template v-if="row.wait">
          <KeyLink v-for="(key, at) in row.wait.keys" :key="at" :db="row.db" :name="key" />
          <span v-if="row.wait.keyCount > row.wait.keys.length"
            >+{{ row.wait.keyCount - row.wait.keys.length }}</span
          >
        </template>
        <span class="time muted truncate">{{ describeWait(row) }}</span>
      </span>
    </template>
    <template #empty>
      <EmptyState v-if="filter || onlyBlocked" :title="t('No client matches')" />
      <EmptyState v-else :icon="Users" :title="t('No app is connected')">
        {{ t('Each connection shows here, with what it last did and what it waits for.') }}
      </EmptyState>
    </template>
  </DataGrid>
</template>

<style scoped>
.toolbar {
  gap: 12px;
}

.wait {
  display: flex;
  gap: 8px;
}

.time {
  flex-shrink: 4;
}
</style>
