<script setup lang="ts">
import { Lock } from '@lucide/vue'
import { NButton, NPagination } from 'naive-ui'
import { computed, defineAsyncComponent, useTemplateRef, watch } from 'vue'
import { t } from '../../../language'
import { formatCount } from '../../ui/format'
import NoticeBar from '../../ui/NoticeBar.vue'
import ImagePreview from '../../values/ImagePreview.vue'
import { describeLock, describeProblem } from '../../values/wording'
import { excerptOf, type ValueText } from './value-text'

const CodeEditor = defineAsyncComponent(() => import('../../values/editor/CodeEditor.vue'))

const props = defineProps<{ value: ValueText; readonly?: boolean; autofocus?: boolean }>()
const text = defineModel<string>({ required: true })
const emit = defineEmits<{ saved: [] }>()

const editor = useTemplateRef('editor')
const part = computed(() => props.value.shown?.part)
const decoded = computed(() => props.value.shown?.decoded)
const lock = computed(() => (decoded.value && !props.readonly ? describeLock(decoded.value) : null))

/** One part must never replace a whole value, or another part. */
const canOverwrite = computed(() => {
  const [mine, theirs] = [part.value!, props.value.rival!]
  return mine.offset === theirs.offset && mine.parts > 1 === theirs.parts > 1
})

async function save(over = part.value): Promise<void> {
  if (props.value.dirty && (await props.value.save(over))) emit('saved')
}

function onKeydown(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || (event.key !== 'Enter' && event.key !== 's')) return
  event.preventDefault()
  void save()
}

watch(
  () => props.value.failure,
  (failure) => failure?.at !== undefined && editor.value?.pointAt(failure.at),
)

defineExpose({ find: () => editor.value?.find() })
</script>

<template>
  <div class="value-area" @keydown.capture="onKeydown">
    <p v-if="lock" class="lock muted" role="note"><Lock :size="13" aria-hidden="true" />{{ lock }}</p>
    <div class="content">
      <ImagePreview v-if="decoded?.format === 'image'" :address="decoded.text" />
      <CodeEditor
        v-else-if="decoded && part"
        ref="editor"
        v-model="text"
        :label="t('Value')"
        :syntax="decoded.format === 'text' || decoded.format === 'hex' ? decoded.format : 'notation'"
        :document="[...decoded.layers, decoded.format, part.number].join()"
        :autofocus="autofocus"
        :offset="part.offset"
        :readonly="readonly || decoded.lock !== null"
      />
    </div>
    <NoticeBar v-if="value.rival">
      {{ value.failure?.message ?? t('This value has changed since you began to type.') }}
      <span class="rival data truncate">{{
        t('It is now {value}', { value: excerptOf(value.rival.bytes) })
      }}</span>
      <template #actions>
        <NButton v-if="canOverwrite" size="small" @click="save(value.rival)">{{ t('Overwrite') }}</NButton>
        <NButton size="small" @click="value.revert">{{ t('Discard my edit') }}</NButton>
      </template>
    </NoticeBar>
    <NoticeBar v-else-if="value.failure">{{ value.failure.message }}</NoticeBar>
    <NoticeBar v-else-if="decoded?.unopened">{{ describeProblem(decoded.unopened) }}</NoticeBar>
    <nav v-if="part && part.parts > 1" class="parts" :aria-label="t('Parts of the value')">
      <span class="muted truncate">{{
        t('Bytes {first} to {last}', {
          first: formatCount(part.offset),
          last: formatCount(part.offset + part.bytes.length - 1),
        })
      }}</span>
      <NPagination
        simple
        size="small"
        :page="part.number + 1"
        :page-count="part.parts"
        :disabled="value.dirty"
        @update:page="value.showPart($event - 1)"
      />
    </nav>
  </div>
</template>

<style scoped>
.value-area,
.content {
  display: flex;
  flex: 1;
  flex-direction: column;
  min-height: 0;
}

.lock {
  display: flex;
  flex: none;
  align-items: center;
  gap: 8px;
  padding: 5px 12px;
  border-bottom: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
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
