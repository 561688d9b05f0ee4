<script setup lang="ts" generic="Row">
import { TriangleAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { t } from '../../../language'
import EmptyState from '../EmptyState.vue'
import LateSpinner from '../LateSpinner.vue'
import type { PagedRows } from '../list/paged-rows'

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
    <LateSpinner v-else-if="!rows.page" />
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
</style>
