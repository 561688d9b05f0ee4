<script setup lang="ts">
import { Package, TriangleAlert } from '@lucide/vue'
import { NPagination } from 'naive-ui'
import { computed, ref, shallowRef, watch } from 'vue'
import type { OpaqueContents } from '../../../src-main/api/editors/opaque'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import EmptyState from '../../ui/EmptyState.vue'
import { formatSize } from '../../ui/format'
import { useEditor } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'

const editor = useEditor()
const number = ref(0)
const answer = shallowRef<Result<OpaqueContents>>()
const contents = computed(() => (answer.value?.ok ? answer.value.value : null))

watch(
  [editor.revision, number],
  async () => (answer.value = await call('opaque.read', { ...editor.key, number: number.value })),
  { immediate: true },
)

const builtIn: Partial<Record<string, string>> = { array: 'An array', vectorset: 'A vector set' }
</script>

<template>
  <EditorFrame v-if="contents?.json" :status="`${formatSize(contents.bytes)} in a snapshot`" hint="Read-only">
    <template #toolbar>
      <span class="section-title">RedisJSON value</span>
      <span class="spacer" />
      <NPagination
        v-if="contents.json.parts > 1"
        simple
        size="small"
        :page="contents.json.number + 1"
        :page-count="contents.json.parts"
        @update:page="number = $event - 1"
      />
    </template>
    <textarea class="data" aria-label="JSON" readonly spellcheck="false" :value="contents.json.text" />
  </EditorFrame>
  <EmptyState
    v-else-if="contents"
    :icon="Package"
    :title="`${builtIn[contents.typeName] ?? `A value of the module type ${contents.typeName}`}, ${formatSize(contents.bytes)}`"
  >
    Keyglass cannot show what is inside. It keeps the bytes as they are, and exports them for
    {{ builtIn[contents.typeName] ? 'Redis 8.8' : 'a server that has the module' }}.
  </EmptyState>
  <EmptyState
    v-else-if="answer && !answer.ok"
    problem
    :icon="TriangleAlert"
    title="The value could not be read"
  >
    {{ answer.error.message }}
  </EmptyState>
</template>

<style scoped>
textarea {
  flex: 1;
  min-height: 0;
  padding: 10px 12px;
  border: 0;
  background: none;
  color: inherit;
  line-height: 1.6;
  outline-offset: -2px;
  resize: none;
}
</style>
