<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, useTemplateRef } from 'vue'
import { t } from '../../../language'
import { useReadOnly } from '../../ui/read-only'
import ValueTools from '../../values/ValueTools.vue'
import { describeSize, hintFor } from '../../values/wording'
import EditorFrame from '../shared/EditorFrame.vue'
import { useValueText } from '../shared/value-text'
import ValueArea from '../shared/ValueArea.vue'

const place = { kind: 'string' } as const
const readOnly = useReadOnly()
const area = useTemplateRef('area')
const value = useValueText(place)

const status = computed(() => {
  if (!value.shown) return ''
  return value.dirty ? `${describeSize(value.shown)} · ${t('Not saved')}` : describeSize(value.shown)
})

const hint = computed(() => {
  if (!value.shown) return ''
  if (value.shown.part.parts > 1) return t('Over 4 MB, so shown in parts and not decoded')
  return readOnly ? t('Read-only') : hintFor(value.shown.decoded)
})
</script>

<template>
  <EditorFrame :status="status" :hint="hint">
    <template #toolbar>
      <ValueTools :value="value" :place="place" :readonly="readOnly" @find="area?.find" />
      <NButton v-if="value.dirty" size="small" @click="value.revert">{{ t('Revert') }}</NButton>
      <NButton
        v-if="!readOnly"
        size="small"
        :type="value.dirty ? 'primary' : 'default'"
        :disabled="!value.dirty"
        @click="value.save()"
      >
        {{ t('Save') }}
      </NButton>
    </template>
    <ValueArea ref="area" v-model="value.text" :value="value" :readonly="readOnly" />
  </EditorFrame>
</template>
