<script setup lang="ts">
import { NButton, NPagination } from 'naive-ui'
import { excerptToText } from '../../ui/bytes'
import { formatCount } from '../../ui/format'
import NoticeBar from '../../ui/NoticeBar.vue'
import type { ValueText } from './value-text'

const props = defineProps<{ value: ValueText; readonly?: boolean }>()
const text = defineModel<string>({ required: true })
const emit = defineEmits<{ saved: [] }>()

async function save(over = props.value.part): Promise<void> {
  if (props.value.dirty && (await props.value.save(over))) emit('saved')
}

function onKeydown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || (event.key !== 'Enter' && event.key !== 's')) return
  event.preventDefault()
  void save()
}
</script>

<template>
  <div class="value-area">
    <textarea
      v-model="text"
      class="data"
      aria-label="Value"
      spellcheck="false"
      :placeholder="value.part ? 'Empty' : ''"
      :readonly="readonly || !value.part"
      @keydown="onKeydown"
    />
    <NoticeBar v-if="value.rival">
      {{ value.failure?.message ?? 'This value has changed since you began to type.' }}
      <span class="rival truncate">
        It is now
        <span class="data">{{
          excerptToText({ head: value.rival.bytes.subarray(0, 256), length: value.rival.bytes.length })
        }}</span>
      </span>
      <template #actions>
        <NButton size="small" @click="save(value.rival)">Overwrite</NButton>
        <NButton size="small" @click="value.revert">Discard my edit</NButton>
      </template>
    </NoticeBar>
    <NoticeBar v-else-if="value.failure">{{ value.failure.message }}</NoticeBar>
    <nav v-if="value.part && value.part.parts > 1" class="parts" aria-label="Parts of the value">
      <span class="muted truncate">
        Bytes {{ formatCount(value.part.offset) }} to
        {{ formatCount(value.part.offset + value.part.bytes.length - 1) }}
      </span>
      <NPagination
        simple
        size="small"
        :page="value.part.number + 1"
        :page-count="value.part.parts"
        :disabled="value.dirty"
        @update:page="value.showPart($event - 1)"
      />
    </nav>
  </div>
</template>

<style scoped>
.value-area {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

textarea {
  flex: 1;
  padding: 10px 12px;
  border: 0;
  outline: none;
  background: var(--surface);
  color: inherit;
  line-height: 18px;
  resize: none;
  tab-size: 4;
}

textarea:focus-visible {
  box-shadow: inset 0 0 0 1px var(--accent);
}

.rival {
  display: block;
  white-space: nowrap;
}

.parts {
  display: flex;
  flex: none;
  align-items: center;
  justify-content: space-between;
  gap: 8px;
  padding: 5px 8px 5px 12px;
  border-top: 1px solid var(--border);
}

.parts > span {
  white-space: nowrap;
}
</style>
