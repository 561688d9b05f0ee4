<script setup lang="ts">
import { Eye } from '@lucide/vue'
import { computed, shallowRef, type Component } from 'vue'
import { t } from '../../../language'
import { useAction } from '../../shell/actions'
import { bytesToText } from '../../ui/bytes'
import { stepThroughTabs } from '../../ui/tab-keys'
import { useEditor } from '../shared/editor'
import ReadingCover from '../shared/ReadingCover.vue'
import { useRecentChoice } from '../shared/recent-choices'
import { suggestView, type Suggestion, type ViewId } from './suggestion'

export interface View {
  id: ViewId
  title: string
  component: Component
}

const { type, views } = defineProps<{ type: 'string' | 'zset'; views: [View, ...View[]] }>()

const { key } = useEditor()
const chosen = useRecentChoice<ViewId>('views.chosen', `${type} ${bytesToText(key.key)}`)
/** Made once, so that an app's write never takes the view away. Undefined until then. */
const suggestion = shallowRef<Suggestion | null>()

const unprompted = computed(() => (suggestion.value?.opens ? suggestion.value.view : views[0].id))
const shown = computed(() => {
  const id = chosen.value ?? (suggestion.value === undefined ? undefined : unprompted.value)
  return views.find((view) => view.id === id)
})

function choose(id: ViewId): void {
  chosen.value = suggestion.value !== undefined && id === unprompted.value ? undefined : id
}

void suggestView(key, type).then((made) => (suggestion.value = made))
for (const { id, title } of views)
  useAction({
    id: `view-${id}`,
    title: t('Show this key as: {view}', { view: title }),
    icon: Eye,
    when: () => shown.value?.id !== id,
    run: () => choose(id),
  })
</script>

<template>
  <div class="view-switch">
    <div class="tabs" role="tablist" :aria-label="t('View')" @keydown="stepThroughTabs">
      <button
        v-for="view in views"
        :key="view.id"
        type="button"
        role="tab"
        :aria-selected="view === shown"
        :tabindex="view === (shown ?? views[0]) ? 0 : -1"
        :title="view.id === suggestion?.view ? suggestion.reason : undefined"
        @click="choose(view.id)"
      >
        {{ view.title }}
        <span v-if="view.id === suggestion?.view && view !== shown" class="dot" />
      </button>
    </div>
    <span v-if="suggestion && suggestion.view !== shown?.id" class="reason truncate">
      <span class="dot" />{{ suggestion.reason }}
    </span>
  </div>
  <div class="view" role="tabpanel" :aria-label="t('View')">
    <component :is="shown?.component ?? ReadingCover" />
  </div>
</template>

<style scoped>
.view-switch {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: space-between;
  gap: 12px;
  height: 28px;
  padding: 0 10px 0 4px;
  background: var(--panel);
  box-shadow: inset 0 -1px var(--border);
  font-size: 12px;
}

.tabs {
  display: flex;
  flex: none;
  height: 100%;
}

button {
  position: relative;
  padding: 0 9px;
  border: 0;
  background: none;
  color: var(--text-muted);
  font: inherit;
  cursor: pointer;
}

button:hover,
button[aria-selected='true'] {
  color: var(--text);
}

button[aria-selected='true']::after {
  content: '';
  position: absolute;
  inset: auto 8px 0;
  height: 2px;
  background: var(--accent);
}

.dot {
  display: inline-block;
  width: 5px;
  height: 5px;
  margin: 0 6px 1px 0;
  border-radius: 50%;
  background: var(--accent);
}

button .dot {
  position: absolute;
  top: 6px;
  right: 3px;
  margin: 0;
}

.reason {
  color: var(--text-faint);
  white-space: nowrap;
}

.view {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}
</style>
