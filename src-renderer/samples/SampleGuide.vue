<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../language'
import { useWorkspace } from '../shell/workspace'
import { textToBytes } from '../ui/bytes'
import TypeBadge from '../ui/TypeBadge.vue'
import { sampleUses } from './sample-uses'
import { useSamples } from './samples'

const samples = useSamples()
const workspace = useWorkspace()
</script>

<template>
  <section v-if="samples.names" class="sample-guide" :aria-label="t('Sample guide')">
    <header>
      <div class="spacer">
        <h1>{{ t('A small bookshop') }}</h1>
        <p class="muted">{{ t('Every type in everyday use. Choose one to open its key.') }}</p>
      </div>
      <NButton size="small" @click="samples.forget">{{ t('Dismiss the guide') }}</NButton>
    </header>
    <ul>
      <li v-for="({ title, type, line }, use) in sampleUses" :key="use">
        <button type="button" @click="workspace.showKey(textToBytes(samples.names[use][0]!))">
          <span class="heading">
            <strong>{{ title }}</strong>
            <span class="data muted truncate spacer">{{ samples.names[use][0] }}</span>
            <TypeBadge :type="type" compact />
          </span>
          <span class="muted">{{ line }}</span>
        </button>
      </li>
    </ul>
  </section>
</template>

<style scoped>
.sample-guide {
  flex: 1;
  min-height: 0;
  padding: 20px max(20px, 50% - 520px);
  overflow-y: auto;
}

header {
  display: flex;
  align-items: center;
  gap: 16px;
}

h1 {
  font-size: 16px;
  font-weight: 600;
}

ul {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(290px, 1fr));
  gap: 8px;
  margin: 14px 0 0;
  padding: 0;
}

li {
  display: grid;
}

li > button {
  display: grid;
  align-content: start;
  gap: 3px;
  padding: 9px 12px;
  border: 1px solid var(--border);
  border-radius: 6px;
  background: none;
  color: inherit;
  font: inherit;
  text-align: left;
  cursor: pointer;
}

li > button:hover {
  border-color: var(--border-strong);
  background: var(--panel);
}

.heading {
  display: flex;
  align-items: center;
  gap: 8px;
  min-width: 0;
}

strong {
  flex: none;
  font-weight: 600;
}
</style>
