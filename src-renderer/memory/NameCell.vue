<script setup lang="ts">
import { Folder } from '@lucide/vue'
import type { ShownType } from '../../src-main/api/common'
import TypeBadge from '../ui/TypeBadge.vue'

/** A key's name, or without a `type` a folder's, that one click opens. Its grid does the same on Enter. */
defineProps<{ name: string; type?: ShownType; opens: boolean }>()
defineEmits<{ open: [] }>()
</script>

<template>
  <span class="name-cell" :class="{ opens }" :title="name" @click.stop="$emit('open')">
    <TypeBadge v-if="type" :type="type" compact />
    <Folder v-else :size="16" class="muted" aria-hidden="true" />
    <span class="truncate">{{ name }}</span>
  </span>
</template>

<style scoped>
.name-cell {
  display: flex;
  align-items: center;
  gap: 7px;
}

.opens {
  cursor: pointer;
}

.opens:hover > .truncate {
  text-decoration: underline;
}
</style>
