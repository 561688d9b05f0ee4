<script setup lang="ts">
import { Hourglass } from '@lucide/vue'
import { t, tn } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import { call } from '../../api/client'
import { excerptToText } from '../../ui/bytes'
import { formatShortDuration } from '../../ui/format'
import { usePolled } from './polled'

/** The clients that are blocked on a key, whether it exists or not. It takes no room while there are none. */
const props = defineProps<{ keyRef: KeyRef }>()

const waiters = usePolled(() => call('waiters.list', props.keyRef))
</script>

<template>
  <section v-if="waiters?.total" class="key-waiters" :aria-label="t('Waiting clients')">
    <h2>
      <Hourglass :size="13" aria-hidden="true" />
      {{
        tn(waiters.total, '{count} client is waiting on this key', '{count} clients are waiting on this key')
      }}
    </h2>
    <div class="rows" tabindex="0">
      <table>
        <thead>
          <tr>
            <th class="client">{{ t('Client') }}</th>
            <th class="address">{{ t('Address') }}</th>
            <th>{{ t('Command') }}</th>
            <th class="time number">{{ t('Waited') }}</th>
            <th class="time number">{{ t('Time left') }}</th>
          </tr>
        </thead>
        <tbody class="data">
          <tr v-for="{ id, name, address, command, waited, left } in waiters.rows" :key="id">
            <td class="truncate" :class="{ muted: !name }" :title="name">{{ name || `#${id}` }}</td>
            <td class="truncate muted">{{ address }}</td>
            <td class="truncate" :title="excerptToText(command)">{{ excerptToText(command) }}</td>
            <td class="truncate number">{{ formatShortDuration(waited) }}</td>
            <td class="truncate number muted">{{ left === null ? '∞' : formatShortDuration(left) }}</td>
          </tr>
        </tbody>
      </table>
    </div>
  </section>
</template>

<style scoped>
.key-waiters {
  flex: none;
  border-top: 1px solid var(--border);
  background: var(--panel);
}

h2 {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 7px 10px 2px;
  font-size: 12px;
  font-weight: 600;
}

.lucide {
  color: var(--accent);
}

.rows {
  max-height: 116px;
  padding: 0 5px 4px;
  overflow-y: auto;
}

table {
  width: 100%;
  border-spacing: 0;
  table-layout: fixed;
}

th,
td {
  height: 22px;
  padding: 0 5px;
}

th {
  position: sticky;
  top: 0;
  background: var(--panel);
  color: var(--text-muted);
  font-size: 12px;
  font-weight: 500;
}

th:not(.number) {
  text-align: left;
}

.client {
  width: 18%;
}

.address {
  width: 122px;
}

.time {
  width: 66px;
}
</style>
