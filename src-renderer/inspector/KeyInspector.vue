<script setup lang="ts">
import type { KeyRef } from '../../src-main/api/common'

defineProps<{ keyRef: KeyRef }>()
</script>

<template>
  <div class="toolbar"><h2 class="section-title">Inspector</h2></div>
</template>
