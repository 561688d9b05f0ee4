<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, onScopeDispose } from 'vue'
import { formatCountOf } from '../../ui/format'
import { useReadOnly } from '../../ui/read-only'
import { identityOfKey, useEditor } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'
import { useValueText } from '../shared/value-text'
import ValueArea from '../shared/ValueArea.vue'
import { useUnsavedStrings } from './unsaved-strings'

const readOnly = useReadOnly()
const id = identityOfKey(useEditor().key)
const unsaved = useUnsavedStrings().byKey
const value = useValueText({ kind: 'string' }, unsaved.get(id))
unsaved.delete(id)
onScopeDispose(() => {
  if (value.dirty && value.part) unsaved.set(id, { part: value.part, text: value.text })
})

const status = computed(() => (value.part ? formatCountOf(value.part.length, 'byte') : ''))
</script>

<template>
  <EditorFrame :status="status" hint="\xfe stands for one byte">
    <template #toolbar>
      <span class="section-title">Value</span>
      <span v-if="value.dirty" class="muted">Not saved</span>
      <span class="spacer" />
      <template v-if="!readOnly"
        ><NButton size="small" :disabled="!value.dirty" @click="value.revert">Revert</NButton>
        <NButton
          size="small"
          :type="value.dirty ? 'primary' : 'default'"
          :disabled="!value.dirty"
          @click="value.save()"
        >
          Save
        </NButton></template
      >
    </template>
    <ValueArea v-model="value.text" :value="value" :readonly="readOnly" />
  </EditorFrame>
</template>
