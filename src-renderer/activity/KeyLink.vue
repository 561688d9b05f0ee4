<script setup lang="ts">
import { computed } from 'vue'
import type { Excerpt } from '../../src-main/api/common'
import { showName } from '../keys/key-name'
import { isWhole, openKey } from './key-links'

/** A key's name that one click opens. Its grid does the same on Enter. */
const props = defineProps<{ db: number; name: Excerpt }>()
const text = computed(() => showName(props.name.head))
</script>

<template>
  <span class="truncate" :class="{ opens: isWhole(name) }" :title="text" @click.stop="openKey(db, name)">{{
    isWhole(name) ? text : `${text}…`
  }}</span>
</template>

<style scoped>
.opens {
  color: var(--accent);
  cursor: pointer;
}

.opens:hover {
  text-decoration: underline;
}
</style>
