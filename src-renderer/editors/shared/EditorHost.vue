<script setup lang="ts">
import { useMessage } from 'naive-ui'
import { computed, provide, ref, shallowRef } from 'vue'
import type { KeyRef } from '../../../src-main/api/common'
import { confirmDanger } from '../../ui/confirm'
import { editorInjection, type Form, type OpenedValue } from './editor'
import FormDialog from './FormDialog.vue'
import ValueDialog from './ValueDialog.vue'

const props = defineProps<{ keyRef: KeyRef; revision: number }>()
defineSlots<{ default(): unknown }>()

const message = useMessage()
const ownWrites = ref(0)
const form = shallowRef<Form | null>(null)
const value = shallowRef<OpenedValue | null>(null)

provide(editorInjection, {
  key: props.keyRef,
  revision: computed(() => props.revision + ownWrites.value),
  refresh: () => void ownWrites.value++,
  showForm: (shown) => void (form.value = shown),
  openValue: (shown) => void (value.value = shown),
  async destroy(question, write) {
    if (!(await confirmDanger({ ...question, effect: 'write' }))) return
    const result = await write()
    if (!result.ok) message.warning(result.error.message, { duration: 8000, closable: true })
    ownWrites.value++
  },
})
</script>

<template>
  <div class="editor-host">
    <slot />
    <FormDialog v-if="form" v-bind="form" @close="form = null" />
    <ValueDialog v-if="value" v-bind="value" @close="value = null" />
  </div>
</template>

<style scoped>
.editor-host {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-width: 0;
  min-height: 0;
}
</style>
