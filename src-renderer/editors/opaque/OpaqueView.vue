<script setup lang="ts">
import { Package, TriangleAlert } from '@lucide/vue'
import { NPagination } from 'naive-ui'
import { computed, defineAsyncComponent, ref, shallowRef, watch } from 'vue'
import { t } from '../../../language'
import type { OpaqueContents } from '../../../src-main/api/editors/opaque'
import type { Result } from '../../../src-main/api/method'
import { call } from '../../api/client'
import { useWorkspace } from '../../shell/workspace'
import EmptyState from '../../ui/EmptyState.vue'
import { formatSize } from '../../ui/format'
import { useEditor } from '../shared/editor'
import EditorFrame from '../shared/EditorFrame.vue'

const CodeEditor = defineAsyncComponent(() => import('../../values/editor/CodeEditor.vue'))

const editor = useEditor()
const isOnServer = useWorkspace().kind === 'server'
const number = ref(0)
const answer = shallowRef<Result<OpaqueContents>>()
const contents = computed(() => (answer.value?.ok ? answer.value.value : null))

watch(
  [editor.revision, number],
  async () => (answer.value = await call('opaque.read', { ...editor.key, number: number.value })),
  { immediate: true },
)

function titleOf({ typeName, bytes }: OpaqueContents): string {
  const size = formatSize(bytes)
  if (typeName === 'array') return t('An array, {size}', { size })
  if (typeName === 'vectorset') return t('A vector set, {size}', { size })
  return t('A value of the module type {typeName}, {size}', { typeName, size })
}
</script>

<template>
  <EditorFrame
    v-if="contents?.json"
    :status="
      isOnServer
        ? t('{size} in memory', { size: formatSize(contents.bytes) })
        : t('{size} in a snapshot', { size: formatSize(contents.bytes) })
    "
    :hint="t('Read-only')"
  >
    <template #toolbar>
      <span class="section-title">{{ t('RedisJSON value') }}</span>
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
    <CodeEditor
      :model-value="contents.json.text"
      label="JSON"
      syntax="notation"
      :document="String(contents.json.number)"
      readonly
    />
  </EditorFrame>
  <EmptyState v-else-if="contents" :icon="Package" :title="titleOf(contents)">
    {{
      isOnServer
        ? t('Keyglass cannot show what is inside. Use its commands in the console.')
        : ['array', 'vectorset'].includes(contents.typeName)
          ? t(
              'Keyglass cannot show what is inside. It keeps the bytes as they are, and exports them for Redis 8.8.',
            )
          : t(
              'Keyglass cannot show what is inside. It keeps the bytes as they are, and exports them for a server that has the module.',
            )
    }}
  </EmptyState>
  <EmptyState
    v-else-if="answer && !answer.ok"
    problem
    :icon="TriangleAlert"
    :title="t('The value could not be read')"
  >
    {{ answer.error.message }}
  </EmptyState>
</template>
