<script setup lang="ts">
import { t } from '../../language'
import { useAction } from './actions'
import { useLayout } from './layout'
import type { Place } from './place'

const { pages } = defineProps<{ pages: Pick<Place, 'id' | 'title' | 'icon'>[] }>()
const current = defineModel<string>({ required: true })
const layout = useLayout()

for (const { id, title, icon } of pages)
  useAction({
    id: `page-${id}`,
    title: t('Go to {page}', { page: title }),
    icon,
    run: () => layout.showPage(id),
  })
</script>

<template>
  <nav class="rail" :aria-label="t('Pages')">
    <button
      v-for="page in pages"
      :key="page.id"
      type="button"
      :aria-label="page.title"
      :aria-current="page.id === current && 'page'"
      :title="page.title"
      @click="current = page.id"
    >
      <component :is="page.icon" :size="18" aria-hidden="true" />
    </button>
  </nav>
</template>

<style scoped>
.rail {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 4px;
  padding: 4px;
  border-right: 1px solid var(--border);
  background: var(--chrome);
}

button {
  display: grid;
  place-items: center;
  width: 32px;
  height: 32px;
  padding: 0;
  border: 0;
  border-radius: 6px;
  background: none;
  color: var(--text-muted);
  cursor: pointer;
}

button:hover {
  background: var(--hover);
  color: var(--text);
}

button[aria-current='page'] {
  background: var(--accent-soft);
  color: var(--accent);
}
</style>
