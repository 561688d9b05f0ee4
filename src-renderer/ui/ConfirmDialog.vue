<script setup lang="ts">
import { NButton } from 'naive-ui'
import { t } from '../../language'
import UndoLine from '../undo/UndoLine.vue'
import { openQuestion } from './confirm'
import ModalDialog from './ModalDialog.vue'
</script>

<template>
  <ModalDialog v-if="openQuestion" :title="openQuestion.title" @close="openQuestion?.answer(false)">
    <p v-if="openQuestion.subject !== undefined" class="quoted data">{{ openQuestion.subject }}</p>
    <p>{{ openQuestion.message }}</p>
    <UndoLine v-if="openQuestion.effect" :effect="openQuestion.effect" />
    <template #actions>
      <NButton @click="openQuestion?.answer(false)">{{ t('Cancel') }}</NButton>
      <NButton type="error" @click="openQuestion?.answer(true)">{{ openQuestion.action }}</NButton>
    </template>
  </ModalDialog>
</template>
