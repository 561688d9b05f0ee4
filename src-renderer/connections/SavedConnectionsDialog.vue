<script setup lang="ts">
import { Pencil, Trash2 } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { t } from '../../language'
import type { ShownConnection } from '../../src-main/api/connections'
import { call } from '../api/client'
import { confirmDanger } from '../ui/confirm'
import IconButton from '../ui/IconButton.vue'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { useConnections } from './connections'
import ServerIcon from './ServerIcon.vue'

const emit = defineEmits<{ close: [] }>()

const connections = useConnections()
void connections.refresh()

async function open({ id }: ShownConnection): Promise<void> {
  emit('close')
  await connections.openSaved(id)
}

async function remove({ id, title }: ShownConnection): Promise<void> {
  const isConfirmed = await confirmDanger({
    title: t('Delete this saved connection?'),
    subject: title,
    message: t('Its address and its saved secrets go. The server and its keys stay as they are.'),
    action: t('Delete'),
    effect: 'final',
    isElsewhere: true,
  })
  const result = isConfirmed ? await call('connections.delete', { id }) : null
  if (result && !result.ok) connections.failure = result.error
}
</script>

<template>
  <ModalDialog :title="t('Saved connections')" :width="560" @submit="emit('close')" @close="emit('close')">
    <NoticeBar v-if="connections.saved.failure">{{ connections.saved.failure }}</NoticeBar>
    <p v-else-if="connections.saved.connections.length === 0" class="muted">
      {{ t('No connection is saved.') }}
    </p>
    <ul v-else>
      <li v-for="each in connections.saved.connections" :key="each.id">
        <ServerIcon :colour="each.colour" />
        <div>
          <p class="truncate">{{ each.title }}</p>
          <p class="truncate data muted">
            {{ each.address.ssh ? `${each.address.ssh.host} → ${each.url}` : each.url }}
          </p>
        </div>
        <NButton size="small" :aria-label="t('Connect to {name}', { name: each.title })" @click="open(each)">
          {{ t('Connect') }}
        </NButton>
        <IconButton
          :icon="Pencil"
          :label="t('Edit {name}', { name: each.title })"
          @click="connections.form = { purpose: 'save', from: each }"
        />
        <IconButton
          danger
          :icon="Trash2"
          :label="t('Delete {name}', { name: each.title })"
          @click="remove(each)"
        />
      </li>
    </ul>
    <template #actions>
      <NButton @click="connections.form = { purpose: 'connect' }">{{ t('Connect to a server…') }}</NButton>
      <span class="spacer" />
      <NButton type="primary" attr-type="submit">{{ t('Done') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
ul {
  margin: 0;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: var(--radius);
}

li {
  display: flex;
  align-items: center;
  gap: 6px;
  padding: 8px 8px 8px 12px;
}

li + li {
  border-top: 1px solid var(--border);
}

li > div {
  flex: 1;
  min-width: 0;
  margin-left: 6px;
}
</style>
