<script setup lang="ts">
import { NButton } from 'naive-ui'
import { useTemplateRef } from 'vue'
import { t } from '../../../language'
import { confirmDanger } from '../../ui/confirm'
import ModalDialog from '../../ui/ModalDialog.vue'
import { useReadOnly } from '../../ui/read-only'
import ValueTools from '../../values/ValueTools.vue'
import { describeSize } from '../../values/wording'
import type { OpenedValue } from './editor'
import { useValueText } from './value-text'
import ValueArea from './ValueArea.vue'

const props = defineProps<OpenedValue>()
const emit = defineEmits<{ close: [] }>()

const area = useTemplateRef('area')
const value = useValueText(props.place)
const readonly = useReadOnly() || props.place.kind === 'entryValue'

async function save(): Promise<void> {
  if (value.dirty && (await value.save())) emit('close')
}

async function close(): Promise<void> {
  if (value.dirty) {
    const question = {
      title: t('Discard your edit?'),
      message: t('What you typed has not been saved.'),
      action: t('Discard'),
    }
    if (!(await confirmDanger(question))) return
    value.revert()
  }
  emit('close')
}
</script>

<template>
  <ModalDialog :title="title" :width="780" @submit="save" @close="close">
    <p v-if="subject !== undefined" class="data truncate muted">{{ subject }}</p>
    <div class="frame">
      <div class="toolbar">
        <ValueTools
          :value="value"
          :place="place"
          :subject="subject"
          :readonly="readonly"
          @find="area?.find"
          @loaded="emit('close')"
        />
      </div>
      <ValueArea
        ref="area"
        v-model="value.text"
        :value="value"
        :readonly="readonly"
        autofocus
        @saved="emit('close')"
      />
    </div>
    <template #actions>
      <span v-if="value.shown" class="size muted">{{ describeSize(value.shown) }}</span>
      <NButton @click="close">{{ value.dirty ? t('Cancel') : t('Close') }}</NButton>
      <NButton v-if="!readonly" type="primary" attr-type="submit" :disabled="!value.dirty">{{
        t('Save')
      }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
p {
  flex: none;
}

.frame {
  display: flex;
  flex-direction: column;
  height: 62vh;
  overflow: hidden;
  border: 1px solid var(--border-strong);
  border-radius: var(--radius);
  background: var(--surface);
}

.size {
  flex: 1;
  align-self: center;
}
</style>
