<script setup lang="ts">
import { NModal } from 'naive-ui'
import { t } from '../../language'
import { useDialogContext } from './dialog-context'

/**
 * A dialog that is open for as long as it is mounted. Its content is a form: a button with
 * `attr-type="submit"`, or Enter in a field, emits `submit`. Escape emits `close`.
 */
const { width = 440 } = defineProps<{ title: string; width?: number }>()
defineEmits<{ submit: []; close: [] }>()
defineSlots<{ default(): unknown; actions(): unknown }>()

const context = useDialogContext()
</script>

<template>
  <NModal show :mask-closable="false" transform-origin="center" @esc="$emit('close')">
    <div
      class="modal-dialog"
      role="dialog"
      aria-modal="true"
      :aria-label="title"
      :style="{ width: `${width}px` }"
    >
      <form @submit.prevent="$emit('submit')">
        <p v-if="context" class="context truncate" :style="{ background: context.colour }">
          {{ t('On the server {name}', { name: context.name }) }}
        </p>
        <h2>{{ title }}</h2>
        <div class="content"><slot /></div>
        <footer><slot name="actions" /></footer>
      </form>
    </div>
  </NModal>
</template>

<style scoped>
.modal-dialog {
  max-width: calc(100vw - 32px);
  border: 1px solid var(--border);
  border-radius: 8px;
  background: var(--raised);
  color: var(--text);
}

.context {
  padding: 3px 20px;
  border-radius: 7px 7px 0 0;
  color: var(--on-accent);
  font-size: 12px;
  font-weight: 600;
}

h2 {
  padding: 16px 20px 0;
  font-size: 15px;
  font-weight: 600;
  overflow-wrap: anywhere;
}

.content {
  display: flex;
  flex-direction: column;
  gap: 12px;
  max-height: calc(100vh - 140px);
  padding: 10px 20px 20px;
  overflow-y: auto;
  overflow-wrap: anywhere;
}

.context ~ .content {
  max-height: calc(100vh - 164px);
}

footer {
  display: flex;
  justify-content: flex-end;
  gap: 8px;
  padding: 12px 20px;
  border-top: 1px solid var(--border);
}
</style>
