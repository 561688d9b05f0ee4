<script setup lang="ts">
import { Copy } from '@lucide/vue'
import { t } from '../../../language'
import type { Excerpt } from '../../../src-main/api/common'
import type { ListEnd } from '../../../src-main/api/editors/collections'
import { bytesToLines } from '../../ui/bytes'
import { useCopy } from '../../ui/clipboard'
import IconButton from '../../ui/IconButton.vue'
import BytesCell from '../shared/BytesCell.vue'

defineProps<{ end: ListEnd; value: Excerpt }>()
const copy = useCopy()
</script>

<template>
  <div class="popped-element" role="status" :aria-label="t('Popped element')">
    <span>{{ end === 'head' ? t('Popped from the head') : t('Popped from the tail') }}</span>
    <div class="quoted data" tabindex="0"><BytesCell :excerpt="value" /></div>
    <IconButton
      v-if="value.head.length === value.length"
      :icon="Copy"
      :label="t('Copy value')"
      @click="copy(bytesToLines(value.head))"
    />
  </div>
</template>

<style scoped>
.popped-element {
  display: flex;
  align-items: center;
  gap: 8px;
  white-space: nowrap;
}

.quoted {
  max-width: 420px;
  max-height: 100px;
  padding-block: 3px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}
</style>
