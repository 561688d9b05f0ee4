<script setup lang="ts">
import { FolderOpen, Plug, Shapes } from '@lucide/vue'
import { NButton, useMessage } from 'naive-ui'
import { ref } from 'vue'
import { call } from '../api/client'
import { useCopy } from '../ui/clipboard'
import { formatCountOf } from '../ui/format'
import { useLocalStore } from './local-store'
import logo from './logo.svg'
import { useTabs } from './tabs'
import { useWorkspace } from './workspace'

const store = useLocalStore()
const workspace = useWorkspace()
const tabs = useTabs()
const message = useMessage()
const copy = useCopy()
const loading = ref(false)

async function loadSampleData(): Promise<void> {
  loading.value = true
  const result = await call('store.loadSampleData', {})
  loading.value = false
  if (!result.ok) return void message.warning(result.error.message)
  workspace.selectDatabase(0)
  message.success(`Loaded ${formatCountOf(result.value.keys, 'sample key')}`)
}
</script>

<template>
  <section class="first-run" aria-label="Get started">
    <img :src="logo" alt="" width="40" height="40" />
    <h1>The store is empty</h1>
    <p class="muted">Keys show up here the moment they are written.</p>
    <ul>
      <li>
        <Plug :size="18" aria-hidden="true" />
        <div>
          <h2>Connect an app</h2>
          <p v-if="store.url" class="data muted">{{ store.url }}</p>
          <p v-else class="muted">Choose a port first, at the top of the window.</p>
        </div>
        <NButton type="primary" :disabled="!store.url" @click="copy(store.url!, 'the connection URL')">
          Copy URL
        </NButton>
      </li>
      <li>
        <Shapes :size="18" aria-hidden="true" />
        <div>
          <h2>Look around first</h2>
          <p class="muted">A small bookshop, with every type.</p>
        </div>
        <NButton :loading="loading" @click="loadSampleData">Load sample data</NButton>
      </li>
      <li>
        <FolderOpen :size="18" aria-hidden="true" />
        <div>
          <h2>Bring your own data</h2>
          <p class="muted">Choose an RDB file, or drop one here.</p>
        </div>
        <NButton @click="tabs.chooseAndOpen">Open a snapshot…</NButton>
      </li>
    </ul>
  </section>
</template>

<style scoped>
.first-run {
  width: min(520px, 100% - 48px);
  margin: auto;
  padding-bottom: 24px;
  text-align: center;
}

h1 {
  margin: 8px 0 2px;
  font-size: 18px;
  font-weight: 600;
}

ul {
  margin: 24px 0 0;
  padding: 0;
  border: 1px solid var(--border);
  border-radius: 8px;
  text-align: left;
}

li {
  display: grid;
  grid-template-columns: auto 1fr 150px;
  align-items: center;
  gap: 14px;
  padding: 14px 16px;
}

li + li {
  border-top: 1px solid var(--border);
}

li > .lucide {
  color: var(--text-muted);
}

h2 {
  font-size: 13px;
  font-weight: 600;
}
</style>
