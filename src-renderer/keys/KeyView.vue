<script setup lang="ts">
import type { KeyRef } from '../../src-main/api/common'
import { bytesToText } from '../ui/bytes'

defineProps<{ keyRef: KeyRef }>()
</script>

<template>
  <div class="toolbar">
    <h1 class="data truncate">{{ bytesToText(keyRef.key) }}</h1>
  </div>
</template>
