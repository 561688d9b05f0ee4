<script setup lang="ts">
import { Lock, LockOpen, Pencil, Save } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import { useAction } from '../shell/actions'
import type { OpenServerTab } from '../shell/tabs'
import IconButton from '../ui/IconButton.vue'
import { colours } from './colours'
import { useConnections } from './connections'
import { setReadOnly, unlock } from './lock'
import { releaseOf, topologyNames } from './server-facts'

/** Says which server this is, and whether it can be changed. */
const { tab } = defineProps<{ tab: OpenServerTab }>()

const connections = useConnections()
const address = computed(() => tab.connection.address)
const saved = computed(() => connections.findSaved(tab.connection.id))

useAction({
  id: 'unlock-server',
  title: t('Unlock this server…'),
  icon: LockOpen,
  when: () => tab.isReadOnly,
  run: () => unlock(tab),
})
useAction({
  id: 'lock-server',
  title: t('Lock this server'),
  icon: Lock,
  when: () => !tab.isReadOnly,
  run: () => setReadOnly(tab, true),
})
</script>

<template>
  <section
    class="server-banner"
    :class="{ unlocked: !tab.isReadOnly }"
    :style="{ '--colour': colours[tab.connection.colour].css }"
    :aria-label="t('About this server')"
  >
    <strong class="mode" role="status">
      <component :is="tab.isReadOnly ? Lock : LockOpen" :size="12" aria-hidden="true" />
      {{ tab.isReadOnly ? t('Read-only') : t('Unlocked') }}
    </strong>
    <NButton size="tiny" @click="tab.isReadOnly ? unlock(tab) : setReadOnly(tab, true)">
      {{ tab.isReadOnly ? t('Unlock…') : t('Lock') }}
    </NButton>
    <strong class="truncate">{{
      tab.isReadOnly ? tab.name : t('Changes go to {name}', { name: tab.name })
    }}</strong>
    <span>{{ releaseOf(tab.server) }}</span>
    <span>{{ topologyNames[tab.server.topology] }}</span>
    <span v-if="address.username" class="truncate">{{ t('As {user}', { user: address.username }) }}</span>
    <span v-if="address.tls">{{ address.tls.verify ? 'TLS' : t('TLS, not verified') }}</span>
    <span v-if="address.ssh" class="truncate">{{ t('Through {host}', { host: address.ssh.host }) }}</span>
    <IconButton
      small
      :icon="saved ? Pencil : Save"
      :label="saved ? t('Edit the connection…') : t('Save the connection…')"
      @click="connections.form = { purpose: 'save', from: saved ?? tab.connection }"
    />
  </section>
</template>

<style scoped>
.server-banner {
  display: flex;
  flex: none;
  align-items: center;
  gap: 18px;
  height: 32px;
  padding: 0 10px 0 14px;
  border-bottom: 1px solid var(--colour);
  background: color-mix(in srgb, var(--colour) 12%, var(--surface));
  font-size: 12px;
  white-space: nowrap;
}

.unlocked {
  background: var(--colour);
  color: var(--on-accent);
}

strong {
  font-weight: 600;
}

.mode {
  display: flex;
  align-items: center;
  gap: 6px;
}

.n-button,
.n-button:is(:hover, :focus) {
  margin-left: -8px;
  background: var(--surface);
}

.icon-button {
  margin-left: auto;
  color: inherit;
}
</style>
