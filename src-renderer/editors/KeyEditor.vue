<script setup lang="ts">
import type { KeyRef, KeyType } from '../../src-main/api/common'
import EmptyState from '../ui/EmptyState.vue'

/** `revision` goes up whenever the editor should reload. */
defineProps<{ keyRef: KeyRef; type: KeyType; revision: number }>()
</script>

<template>
  <EmptyState :title="`No editor for a ${type}`" />
</template>
