<script setup lang="ts">
import { FolderOpen, Plug, Shapes } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { t } from '../../language'
import { useSampleLoading } from '../samples/sample-loading'
import { useSamples } from '../samples/samples'
import { useCopy } from '../ui/clipboard'
import { useLocalStore } from './local-store'
import logo from './logo.svg'
import { useTabs } from './tabs'

const store = useLocalStore()
const samples = useSamples()
const loadSamples = useSampleLoading()
const tabs = useTabs()
const copy = useCopy()
</script>

<template>
  <section class="first-run" :aria-label="t('Get started')">
    <img :src="logo" alt="" width="40" height="40" />
    <h1>{{ t('The store is empty') }}</h1>
    <p class="muted">{{ t('Keys show up here the moment they are written.') }}</p>
    <ul>
      <li>
        <Plug :size="18" aria-hidden="true" />
        <div>
          <h2>{{ t('Connect an app') }}</h2>
          <p v-if="store.url" class="data muted">{{ store.url }}</p>
          <p v-else class="muted">{{ t('Choose a port first, at the top of the window.') }}</p>
        </div>
        <NButton type="primary" :disabled="!store.url" @click="copy(store.url!)">
          {{ t('Copy URL') }}
        </NButton>
      </li>
      <li>
        <Shapes :size="18" aria-hidden="true" />
        <div>
          <h2>{{ t('Look around first') }}</h2>
          <p class="muted">{{ t('A small bookshop, with every type.') }}</p>
        </div>
        <NButton :loading="samples.loading" @click="loadSamples">{{ t('Load sample data') }}</NButton>
      </li>
      <li>
        <FolderOpen :size="18" aria-hidden="true" />
        <div>
          <h2>{{ t('Bring your own data') }}</h2>
          <p class="muted">{{ t('Choose an RDB file, or drop one here.') }}</p>
        </div>
        <NButton @click="tabs.chooseAndOpen">{{ t('Open a snapshot…') }}</NButton>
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
