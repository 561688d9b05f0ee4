<script setup lang="ts" generic="Row">
import { TriangleAlert } from '@lucide/vue'
import { NButton, NSpin } from 'naive-ui'
import { t } from '../../language'
import EmptyState from './EmptyState.vue'
import type { PagedRows } from './paged-rows'

/** Says why a grid shows no rows. The slot is for when there are none. */
defineProps<{ rows: PagedRows<Row> }>()
defineSlots<{ default(): unknown }>()
</script>

<template>
  <div class="cover">
    <EmptyState v-if="rows.failure" problem :icon="TriangleAlert" :title="t('The rows could not be loaded')">
      {{ rows.failure.message }}
      <template #actions
        ><NButton size="small" @click="rows.reload()">{{ t('Try again') }}</NButton></template
      >
    </EmptyState>
    <NSpin v-else-if="!rows.page" class="loading" size="small" :aria-label="t('Loading')" />
    <slot v-else />
  </div>
</template>

<style scoped>
.cover {
  position: absolute;
  inset: 28px 0 0;
  display: flex;
  background: var(--surface);
}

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
