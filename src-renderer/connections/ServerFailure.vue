<script setup lang="ts">
import { KeyRound, Network, ServerOff, ShieldAlert, ShieldQuestionMark } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { Input } from '../../src-main/api'
import type { ConnectFailure, ServerTab } from '../../src-main/api/connections'
import { call } from '../api/client'
import { useTabs } from '../shell/tabs'
import EmptyState from '../ui/EmptyState.vue'
import { useConnections } from './connections'
import FailureText from './FailureText.vue'
import SecretsPrompt from './SecretsPrompt.vue'

/** Why a tab has no server yet, and the way on: a secret, a host key, a master, or another try. */
const { tab, failure } = defineProps<{ tab: ServerTab; failure: ConnectFailure }>()

const tabs = useTabs()
const connections = useConnections()
const masters = computed(() => failure.masters ?? [])
const look = computed(() => {
  const { name } = tab
  if (failure.wants.length > 0) {
    const problem = !['needs-password', 'secrets-not-kept'].includes(failure.reason)
    return { icon: KeyRound, title: t('Sign in to {name}', { name }), problem }
  }
  if (failure.reason === 'unknown-host-key')
    return { icon: ShieldQuestionMark, title: t('Is this the right SSH server?'), problem: false }
  if (failure.reason === 'changed-host-key')
    return { icon: ShieldAlert, title: t('The SSH server’s key has changed'), problem: true }
  if (failure.reason === 'bad-url')
    return { icon: ServerOff, title: t('This URL cannot be used'), problem: true }
  if (masters.value.length > 0) return { icon: Network, title: t('Choose a master'), problem: false }
  return { icon: ServerOff, title: t('Cannot connect to {name}', { name }), problem: true }
})

async function retry(answer: Omit<Input<'server.retry'>, 'source'> = {}): Promise<void> {
  const result = await call('server.retry', { source: tab.source, ...answer })
  if (!result.ok) connections.failure = result.error
}

function edit(): void {
  connections.form = { purpose: 'connect', from: connections.findSaved(tab.connection.id) ?? tab.connection }
}
</script>

<template>
  <EmptyState v-bind="look" class="server-failure">
    <FailureText :failure="failure" />
    <template #actions>
      <SecretsPrompt
        v-if="failure.wants.length > 0"
        :wants="failure.wants"
        :is-saved="connections.findSaved(tab.connection.id) !== undefined"
        @answer="(typed, remembers) => retry({ typed, remembers })"
      >
        <NButton @click="edit">{{ t('Edit the connection…') }}</NButton>
      </SecretsPrompt>
      <template v-else>
        <NButton
          v-if="failure.reason === 'unknown-host-key'"
          type="primary"
          @click="retry({ hostKey: failure.fingerprint })"
        >
          {{ t('Accept this key') }}
        </NButton>
        <NButton
          v-else-if="masters.length === 0 && failure.reason !== 'bad-url'"
          type="primary"
          @click="retry()"
        >
          {{ t('Try again') }}
        </NButton>
        <NButton v-for="master in masters" :key="master" type="primary" @click="retry({ master })">{{
          master
        }}</NButton>
        <NButton @click="edit">{{ t('Edit the connection…') }}</NButton>
        <NButton @click="tabs.close(tab.source)">{{ t('Close the tab') }}</NButton>
      </template>
    </template>
  </EmptyState>
</template>

<style scoped>
.server-failure :deep(.actions) {
  flex-wrap: wrap;
  justify-content: center;
}

.server-failure :deep(> p) {
  max-width: 460px;
}
</style>
