<script setup lang="ts">
import { Check, Search, X } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { computed, ref, useId, watch } from 'vue'
import { t } from '../../../language'
import type { KeyRef, KeyType } from '../../../src-main/api/common'
import { showName } from '../../keys/key-name'
import { bytesToText, sameBytes } from '../../ui/bytes'
import { clamp } from '../../ui/clamp'
import IconButton from '../../ui/IconButton.vue'
import TypeBadge from '../../ui/TypeBadge.vue'
import { useKeySuggestions } from './key-suggestions'

/** Chooses keys of these `types` in the database of `keyRef`, which is itself never offered. */
const props = defineProps<{ keyRef: KeyRef; types: KeyType[]; label: string }>()
/** Their names, in the order in which they were chosen. */
const chosen = defineModel<Uint8Array[]>({ required: true })

const listId = useId()
const text = ref('')
const active = ref(0)
const found = useKeySuggestions(props.keyRef, props.types, text)
const activeId = computed(() => (found.keys[active.value] ? `${listId}-${active.value}` : undefined))

const note = computed(() => {
  if (found.problem) return found.problem
  if (found.state === 'searching') return t('Searching…')
  if (found.state === 'cut') return t('Type more of the name to find others.')
  if (found.keys.length > 0) return ''
  return text.value
    ? t('No key that fits contains this text.')
    : t('This database has no other key that fits.')
})

watch(text, () => (active.value = 0))

function isChosen(name: Uint8Array): boolean {
  return chosen.value.some((other) => sameBytes(other, name))
}

function toggle(name: Uint8Array): void {
  chosen.value = isChosen(name)
    ? chosen.value.filter((other) => !sameBytes(other, name))
    : [...chosen.value, name]
}

function step(by: number): void {
  active.value = clamp(active.value + by, 0, Math.max(0, found.keys.length - 1))
  document.getElementById(activeId.value ?? '')?.scrollIntoView({ block: 'nearest' })
}

function onEnter(event: KeyboardEvent): void {
  if (event.isComposing) return
  event.preventDefault()
  const key = found.keys[active.value]
  if (key) toggle(key.name)
}
</script>

<template>
  <div class="key-picker">
    <div @keydown.down.prevent="step(1)" @keydown.up.prevent="step(-1)" @keydown.enter="onEnter">
      <NInput
        v-model:value="text"
        :placeholder="t('Search by name')"
        :input-props="{
          role: 'combobox',
          'aria-label': label,
          'aria-expanded': found.keys.length > 0,
          'aria-controls': listId,
          'aria-activedescendant': activeId,
          spellcheck: false,
        }"
      >
        <template #prefix><Search :size="13" class="muted" aria-hidden="true" /></template>
      </NInput>
    </div>
    <div class="found">
      <ul
        v-show="found.keys.length > 0"
        :id="listId"
        role="listbox"
        aria-multiselectable="true"
        :aria-label="label"
      >
        <li
          v-for="({ name, type }, nth) in found.keys"
          :id="`${listId}-${nth}`"
          :key="nth"
          role="option"
          :class="{ active: nth === active }"
          :aria-label="showName(name)"
          :aria-selected="isChosen(name)"
          @mousedown.prevent="active = nth"
          @click="toggle(name)"
        >
          <TypeBadge :type="type" compact />
          <span class="data truncate spacer">{{ showName(name) }}</span>
          <Check v-if="isChosen(name)" :size="14" aria-hidden="true" />
        </li>
      </ul>
      <p class="muted" role="status">{{ note }}</p>
    </div>
    <ul v-if="chosen.length > 0" class="chosen" :aria-label="t('Chosen keys')">
      <li v-for="name in chosen" :key="bytesToText(name)">
        <span class="data truncate">{{ showName(name) }}</span>
        <IconButton
          small
          :icon="X"
          :label="t('Leave out {name}', { name: showName(name) })"
          @click="toggle(name)"
        />
      </li>
    </ul>
  </div>
</template>

<style scoped>
.key-picker {
  display: flex;
  flex-direction: column;
  gap: 6px;
  min-width: 0;
}

ul {
  margin: 0;
  padding: 0;
}

li {
  display: flex;
  align-items: center;
}

.found {
  display: flex;
  flex-direction: column;
  height: 140px;
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}

.found ul {
  overflow-y: auto;
}

.found li {
  gap: 8px;
  height: 25px;
  padding: 0 8px;
  cursor: pointer;
}

.found li:hover,
.key-picker:focus-within .active {
  background: var(--hover);
}

.found .lucide {
  color: var(--accent);
}

p:not(:empty) {
  margin: auto;
  padding: 3px 8px;
  font-size: 12px;
  text-align: center;
}

.chosen {
  display: flex;
  flex-wrap: wrap;
  gap: 4px;
}

.chosen li {
  max-width: 100%;
  padding: 1px 1px 1px 8px;
  border-radius: var(--radius);
  background: var(--accent-soft);
}
</style>
