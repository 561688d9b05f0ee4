<script setup lang="ts">
import { ArrowDownFromLine, ArrowUpFromLine, ChevronDown } from '@lucide/vue'
import { NButton, NDropdown, useMessage, type MessageReactive } from 'naive-ui'
import { h, ref } from 'vue'
import { t } from '../../../language'
import type { ListEnd } from '../../../src-main/api/editors/collections'
import { call } from '../../api/client'
import { useAction } from '../../shell/actions'
import { useEditor } from '../shared/editor'
import PoppedElement from './PoppedElement.vue'

const editor = useEditor()
const message = useMessage()
const isOpen = ref(false)
let shown: MessageReactive | undefined

const ends = [
  { key: 'head', label: t('Pop from the head'), icon: ArrowUpFromLine },
  { key: 'tail', label: t('Pop from the tail'), icon: ArrowDownFromLine },
] as const
const options = ends.map(({ key, label }) => ({ key, label, props: { role: 'menuitem' } }))
for (const { key, label, icon } of ends)
  useAction({ id: `list.pop.${key}`, title: label, icon, run: () => pop(key) })

/** What was taken shows in a toast, which outlives the editor when it was the last element. */
async function pop(end: ListEnd): Promise<void> {
  const result = await call('list.pop', { ...editor.key, end })
  editor.refresh()
  if (!result.ok) return void message.warning(result.error.message)
  shown?.destroy()
  shown = message.success(() => h(PoppedElement, { end, value: result.value }), {
    duration: 8000,
    closable: true,
    keepAliveOnHover: true,
  })
}
</script>

<template>
  <NDropdown
    v-model:show="isOpen"
    trigger="click"
    placement="bottom-end"
    size="small"
    :options="options"
    :menu-props="() => ({ role: 'menu', 'aria-label': t('Pop') })"
    @select="pop"
  >
    <NButton size="small" icon-placement="right" aria-haspopup="menu" :aria-expanded="isOpen">
      {{ t('Pop') }}
      <template #icon><ChevronDown :size="13" aria-hidden="true" /></template>
    </NButton>
  </NDropdown>
</template>
