<script setup lang="ts">
import { Blend } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { ref } from 'vue'
import { t } from '../../../language'
import { useAction } from '../../shell/actions'
import IconButton from '../../ui/IconButton.vue'
import CombineDialog from './CombineDialog.vue'

defineProps<{ type: 'set' | 'zset'; compact?: boolean }>()

const isOpen = ref(false)
const title = t('Intersect, unite or subtract with other keys')
useAction({ id: 'editor.combine', title, icon: Blend, run: () => (isOpen.value = true) })
</script>

<template>
  <IconButton v-if="compact" :icon="Blend" :label="t('Combine')" :title="title" @click="isOpen = true" />
  <NButton v-else size="small" :title="title" @click="isOpen = true">
    <template #icon><Blend :size="14" aria-hidden="true" /></template>
    {{ t('Combine') }}
  </NButton>
  <CombineDialog v-if="isOpen" :type="type" @close="isOpen = false" />
</template>
