<script setup lang="ts" generic="Value extends string | number">
import { ChevronDown } from '@lucide/vue'
import { NButton, NDropdown, type DropdownOption } from 'naive-ui'
import { computed, h, ref, type VNodeChild } from 'vue'

/** A button that drops a menu of choices, each with an optional figure on its right. */
const props = defineProps<{
  label: string
  choices: { value: Value; label: string; figure?: string }[]
  /** With no border, for a slim bar. */
  quiet?: boolean
}>()
const emit = defineEmits<{ open: [] }>()
const value = defineModel<Value>({ required: true })
defineSlots<{ default(): unknown }>()

const shown = ref(false)
const menuProps = (): Record<string, string> => ({
  role: 'menu',
  'aria-label': props.label,
  style: 'max-height: calc(100vh - 120px); overflow-y: auto',
})
const options = computed(() =>
  props.choices.map((choice): DropdownOption => {
    const render = (): VNodeChild =>
      h('span', { class: 'picker-choice' }, [
        h('span', choice.label),
        ' ',
        h('span', { class: 'muted number' }, choice.figure),
      ])
    const aria = { role: 'menuitemradio', 'aria-checked': choice.value === value.value }
    return { key: choice.value, label: render, props: aria }
  }),
)

function choose(chosen: Value): void {
  value.value = chosen
}
</script>

<template>
  <NDropdown
    v-model:show="shown"
    trigger="click"
    placement="bottom-start"
    size="small"
    :options="options"
    :value="value"
    :menu-props="menuProps"
    @update:show="$event && emit('open')"
    @select="choose"
  >
    <NButton
      :size="quiet ? 'tiny' : 'small'"
      :quaternary="quiet"
      :aria-label="label"
      aria-haspopup="menu"
      :aria-expanded="shown"
    >
      <slot />
      <ChevronDown :size="13" class="arrow" aria-hidden="true" />
    </NButton>
  </NDropdown>
</template>

<style scoped>
.n-button {
  padding: 0 6px 0 8px;
}

.arrow {
  margin-left: 4px;
  color: var(--text-faint);
}

:global(.picker-choice) {
  display: flex;
  justify-content: space-between;
  gap: 24px;
  min-width: 100px;
}
</style>
