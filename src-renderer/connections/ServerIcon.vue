<script setup lang="ts">
import { Server } from '@lucide/vue'
import type { ConnectionColour } from '../../src-main/api/connections'
import { colours } from './colours'

defineProps<{ colour: ConnectionColour }>()
</script>

<template>
  <Server :size="14" :style="{ color: colours[colour].css }" aria-hidden="true" />
</template>
