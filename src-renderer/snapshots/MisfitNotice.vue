<script setup lang="ts">
import { tn } from '../../language'
import type { Misfit } from '../../src-main/api/snapshots'
import NoticeBar from '../ui/NoticeBar.vue'

defineProps<{ misfit: Misfit }>()
</script>

<template>
  <NoticeBar>
    {{ misfit.problem }}.
    <span v-if="misfit.names.length > 0" class="names data">
      {{ misfit.names.join(', ') }}
      <template v-if="misfit.count > misfit.names.length">{{
        tn(misfit.count - misfit.names.length, 'and {count} more', 'and {count} more')
      }}</template>
    </span>
  </NoticeBar>
</template>

<style scoped>
.names {
  display: block;
  max-height: 5lh;
  margin-top: 2px;
  overflow-y: auto;
}
</style>
