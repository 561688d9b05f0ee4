<script setup lang="ts">
import { Ellipsis } from '@lucide/vue'
import { shallowRef } from 'vue'
import IconButton from '../ui/IconButton.vue'
import ActionMenu from './ActionMenu.vue'
import type { Menu } from './key-menus'

defineProps<{ label: string; menu: Menu; disabled?: boolean }>()

const corner = shallowRef<{ x: number; y: number }>()

function open(event: MouseEvent): void {
  const { right, bottom } = (event.currentTarget as HTMLElement).getBoundingClientRect()
  corner.value = { x: right, y: bottom - 4 }
}
</script>

<template>
  <IconButton
    :icon="Ellipsis"
    :label="label"
    :disabled="disabled"
    aria-haspopup="menu"
    :aria-expanded="corner !== undefined"
    @click="open"
  />
  <ActionMenu
    v-if="corner"
    v-bind="corner"
    :label="label"
    :menu="menu"
    placement="bottom-end"
    @close="corner = undefined"
  />
</template>
