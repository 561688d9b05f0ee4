<script setup lang="ts">
import { TriangleAlert } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { t } from '../../../language'
import type { Failure } from '../../../src-main/api/method'
import EmptyState from '../../ui/EmptyState.vue'
import LateSpinner from '../../ui/LateSpinner.vue'
import { useEditor } from './editor'

/** Stands in for a view until its first answer is there. */
defineProps<{ failure?: Failure | null }>()
const editor = useEditor()
</script>

<template>
  <EmptyState v-if="failure" problem :icon="TriangleAlert" :title="t('The key could not be read')">
    {{ failure.message }}
    <template #actions>
      <NButton size="small" @click="editor.refresh">{{ t('Try again') }}</NButton>
    </template>
  </EmptyState>
  <LateSpinner v-else />
</template>
