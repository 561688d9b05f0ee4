<script setup lang="ts">
import { NPopover } from 'naive-ui'
import { useTemplateRef, watch } from 'vue'
import type { Menu, MenuItem } from './key-menus'

/** A menu at a point of the window, open for as long as it is mounted. It takes the focus, and gives it back. */
const { placement = 'bottom-start' } = defineProps<{
  label: string
  menu: Menu
  x: number
  y: number
  placement?: 'bottom-start' | 'bottom-end'
}>()
const emit = defineEmits<{ close: [] }>()

const root = useTemplateRef('root')
const opener = document.activeElement as HTMLElement | null
const buttons = (): HTMLElement[] => [...root.value!.querySelectorAll('button')]

function close(): void {
  opener?.focus()
  emit('close')
}

function choose(item: MenuItem): void {
  close()
  item.run()
}

function onKeydown(event: KeyboardEvent): void {
  const all = buttons()
  const from = all.indexOf(event.target as HTMLElement)
  const to = { ArrowUp: from - 1, ArrowDown: from + 1, Home: 0, End: -1 }[event.key]
  if (to !== undefined) all.at(to % all.length)?.focus()
  else if (event.key === 'Escape' || event.key === 'Tab') close()
  else return
  event.preventDefault()
}

watch(root, (element) => element && buttons()[0]?.focus({ preventScroll: true }), { flush: 'post' })
</script>

<template>
  <NPopover
    show
    raw
    trigger="manual"
    :x="x"
    :y="y"
    :placement="placement"
    :show-arrow="false"
    :animated="false"
    @clickoutside="emit('close')"
  >
    <div
      ref="root"
      class="action-menu"
      role="menu"
      :aria-label="label"
      @keydown="onKeydown"
      @contextmenu.prevent
    >
      <div v-for="(items, group) in menu" :key="group" role="group">
        <button
          v-for="item in items"
          :key="item.id"
          type="button"
          role="menuitem"
          tabindex="-1"
          :class="{ danger: item.danger }"
          @pointermove="($event.currentTarget as HTMLElement).focus()"
          @click="choose(item)"
        >
          <component :is="item.icon" :size="14" aria-hidden="true" />
          {{ item.label }}
        </button>
      </div>
    </div>
  </NPopover>
</template>

<style scoped>
.action-menu {
  min-width: 180px;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--raised);
}

[role='group'] {
  padding: 4px;
}

[role='group'] + [role='group'] {
  border-top: 1px solid var(--border);
}

button {
  display: flex;
  align-items: center;
  gap: 8px;
  width: 100%;
  height: 26px;
  padding: 0 14px 0 8px;
  border: 0;
  border-radius: 3px;
  outline: none;
  background: none;
  color: var(--text);
  font: inherit;
  white-space: nowrap;
}

button:focus {
  background: var(--accent-soft);
}

.lucide {
  color: var(--text-muted);
}

.danger,
.danger > .lucide {
  color: var(--danger);
}
</style>
