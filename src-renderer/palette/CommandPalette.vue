<script setup lang="ts">
import { ChevronRight, KeyRound, Search } from '@lucide/vue'
import { NModal } from 'naive-ui'
import { computed, nextTick, ref, shallowRef, useId, watch, type Component } from 'vue'
import { t } from '../../language'
import type { KeyRef, ShownType } from '../../src-main/api/common'
import { call } from '../api/client'
import { identityOfKey, showName } from '../keys/key-name'
import { availableActions } from '../shell/actions'
import { useKeyTabs } from '../shell/key-tabs'
import { showShortcut } from '../shell/shortcuts'
import { useWorkspace } from '../shell/workspace'
import { textToBytes } from '../ui/bytes'
import TypeBadge from '../ui/TypeBadge.vue'
import { matchActions } from './match-actions'

interface Choice {
  id: string
  title: string
  isKey?: boolean
  type?: ShownType
  icon?: Component
  shortcut?: string
  run: () => unknown
}

const emit = defineEmits<{ close: [] }>()

const workspace = useWorkspace()
const listId = useId()
// As they were where the focus came from.
const actions = availableActions().filter(({ id }) => id !== 'palette')
const openKeys = useKeyTabs()
  .of(workspace.database.source)
  .map(({ ref }) => keyChoice(ref))
const text = ref('')
const foundKeys = shallowRef<Choice[]>([])
const chosenId = ref<string>()
let searching = Promise.resolve()

const groups = computed(() => {
  const matching: Choice[] = matchActions(actions, text.value)
  const all = text.value
    ? [
        { title: t('Actions'), choices: matching },
        { title: t('Keys in db{db}', { db: workspace.database.db }), choices: foundKeys.value },
      ]
    : [
        { title: t('Open keys'), choices: openKeys },
        { title: t('Actions'), choices: matching },
      ]
  if (foundKeys.value[0]?.title === text.value) all.reverse()
  return all.filter(({ choices }) => choices.length > 0)
})
const choices = computed(() => groups.value.flatMap((group) => group.choices))
const chosen = computed(() => choices.value.find(({ id }) => id === chosenId.value) ?? choices.value[0])

function keyChoice(key: KeyRef, type?: ShownType): Choice {
  const run = (): void => workspace.reveal(key)
  return { id: identityOfKey(key), title: showName(key.key), isKey: true, type, icon: KeyRound, run }
}

async function findKeys(typed: string): Promise<void> {
  if (typed !== text.value) return
  const { database } = workspace
  const result = typed
    ? await call('keys.find', { ...database, text: textToBytes(typed), limit: 20 })
    : undefined
  if (typed !== text.value) return
  foundKeys.value = result?.ok
    ? result.value.keys.map(({ key, type }) => keyChoice({ ...database, key }, type))
    : []
}

function elementId(choice: Choice): string {
  return `${listId}-${choices.value.indexOf(choice)}`
}

function step(by: number): void {
  if (!chosen.value) return
  const next = choices.value.at((choices.value.indexOf(chosen.value) + by) % choices.value.length)!
  chosenId.value = next.id
  document.getElementById(elementId(next))?.scrollIntoView({ block: 'nearest' })
}

async function onEnter(event: KeyboardEvent): Promise<void> {
  if (event.isComposing) return
  event.preventDefault()
  // A fast typist means the keys of the whole text, not those still shown for its start.
  await searching
  if (chosen.value) await choose(chosen.value)
}

async function choose({ run }: Choice): Promise<void> {
  emit('close')
  // Closing gives the focus back, and the action may want it.
  await nextTick()
  run()
}

watch(
  text,
  (typed) => {
    chosenId.value = undefined
    searching = searching.then(() => findKeys(typed))
  },
  { flush: 'sync' },
)
</script>

<template>
  <NModal show transform-origin="center" @update:show="emit('close')">
    <div class="palette" role="dialog" aria-modal="true" :aria-label="t('Command palette')">
      <label class="field">
        <Search :size="15" aria-hidden="true" />
        <input
          v-model="text"
          role="combobox"
          spellcheck="false"
          autocomplete="off"
          :aria-label="t('Key or action')"
          :aria-expanded="choices.length > 0"
          :aria-controls="listId"
          :aria-activedescendant="chosen && elementId(chosen)"
          :placeholder="t('Type the name of a key or an action')"
          @keydown.down.prevent="step(1)"
          @keydown.up.prevent="step(-1)"
          @keydown.enter="onEnter"
        />
      </label>
      <div
        v-show="chosen"
        :id="listId"
        class="choices"
        role="listbox"
        :aria-label="t('Matches')"
        @mousedown.prevent
      >
        <div v-for="group in groups" :key="group.title" role="group" :aria-label="group.title">
          <p class="section-title" aria-hidden="true">{{ group.title }}</p>
          <div
            v-for="choice in group.choices"
            :id="elementId(choice)"
            :key="choice.id"
            class="choice"
            role="option"
            :aria-selected="choice === chosen"
            @pointermove="chosenId = choice.id"
            @click="choose(choice)"
          >
            <TypeBadge v-if="choice.type" :type="choice.type" compact />
            <component :is="choice.icon ?? ChevronRight" v-else class="muted" :size="16" aria-hidden="true" />
            <span class="truncate" :class="{ data: choice.isKey }">{{ choice.title }}</span>
            <kbd v-if="choice.shortcut" class="muted">{{ showShortcut(choice.shortcut) }}</kbd>
          </div>
        </div>
      </div>
      <p v-if="!chosen" class="nothing muted" role="status">{{ t('No key or action matches') }}</p>
    </div>
  </NModal>
</template>

<style scoped>
.palette {
  width: 560px;
  margin: 72px auto auto;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--raised);
  color: var(--text);
}

.field {
  display: flex;
  align-items: center;
  gap: 10px;
  height: 44px;
  padding: 0 16px;
  border-bottom: 1px solid var(--border);
  color: var(--text-muted);
}

input {
  flex: 1;
  border: 0;
  outline: none;
  background: none;
  color: var(--text);
  font: inherit;
  font-size: 14px;
}

input::placeholder {
  color: var(--text-faint);
}

.choices {
  max-height: min(420px, 100vh - 160px);
  padding: 0 6px 6px;
  overflow-y: auto;
  scroll-padding-block: 30px 6px;
}

.section-title {
  padding: 10px 10px 4px;
}

.choice {
  display: flex;
  align-items: center;
  gap: 10px;
  height: 30px;
  padding: 0 10px;
  border-radius: var(--radius);
  cursor: pointer;
}

.choice[aria-selected='true'] {
  background: var(--accent-soft);
}

kbd {
  margin-left: auto;
  font: inherit;
  font-size: 12px;
}

.nothing {
  padding: 24px;
  text-align: center;
}
</style>
