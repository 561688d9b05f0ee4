<script setup lang="ts">
import { NSpin } from 'naive-ui'
import { t } from '../../language'
</script>

<template>
  <NSpin class="loading" size="small" :aria-label="t('Loading')" />
</template>

<style scoped>
/* Most loads end before this would show. */
.loading {
  margin: auto;
  animation: appear 0.2s 0.3s backwards;
}

@keyframes appear {
  from {
    opacity: 0;
  }
}
</style>
