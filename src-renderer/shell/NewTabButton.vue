<script setup lang="ts">
import { FileBox, List, Plug, Plus } from '@lucide/vue'
import { NDropdown, type DropdownOption } from 'naive-ui'
import { computed, h, ref, type Component, type VNode } from 'vue'
import { t } from '../../language'
import { link } from '../api/client'
import { useConnections } from '../connections/connections'
import ServerIcon from '../connections/ServerIcon.vue'
import IconButton from '../ui/IconButton.vue'
import { useTabs } from './tabs'

/** The rest are in their dialog, and in the palette. */
const mostListed = 15

const tabs = useTabs()
const connections = useConnections()
const isShown = ref(false)

const iconOf = (icon: Component): VNode => h(icon, { size: 14, 'aria-hidden': true })
const item = (key: string, label: string, icon: () => VNode, run: () => unknown): DropdownOption => ({
  key,
  label,
  icon,
  run,
  props: { role: 'menuitem' },
})

const options = computed((): DropdownOption[] => {
  const { connections: saved, failure } = connections.saved
  const first = [
    item(
      'connect',
      t('Connect to a server…'),
      () => iconOf(Plug),
      () => (connections.form = { purpose: 'connect' }),
    ),
    item('open', t('Open a snapshot…'), () => iconOf(FileBox), tabs.chooseAndOpen),
  ]
  if (saved.length === 0 && !failure) return first
  return [
    ...first,
    { key: 'line', type: 'divider' },
    ...saved.slice(0, mostListed).map(({ id, title, colour }) =>
      item(
        id,
        title,
        () => h(ServerIcon, { colour }),
        () => connections.openSaved(id),
      ),
    ),
    item(
      'saved',
      t('Saved connections…'),
      () => iconOf(List),
      () => (connections.showsList = true),
    ),
  ]
})

function choose(_: string, { run }: DropdownOption): void {
  ;(run as () => unknown)()
}
</script>

<template>
  <NDropdown
    v-model:show="isShown"
    trigger="click"
    placement="bottom-start"
    size="small"
    :options="options"
    :menu-props="() => ({ role: 'menu', 'aria-label': t('Open a server or a snapshot') })"
    @select="choose"
  >
    <IconButton
      class="new-tab"
      :icon="Plus"
      :label="t('Open a server or a snapshot')"
      aria-haspopup="menu"
      :aria-expanded="isShown"
      :disabled="link.state !== 'open'"
    />
  </NDropdown>
</template>

<style scoped>
.new-tab {
  margin: 0 auto 0 4px;
}
</style>
