<script setup lang="ts">
import { NButton, NProgress, useMessage } from 'naive-ui'
import { computed, onScopeDispose, ref } from 'vue'
import type { KeyQuery, SelectionMark } from '../../src-main/api/keys'
import { call } from '../api/client'
import { bytesToText } from '../ui/bytes'
import { formatCount, formatCountOf } from '../ui/format'
import ModalDialog from '../ui/ModalDialog.vue'
import NoticeBar from '../ui/NoticeBar.vue'
import { showName } from './key-name'
import { useKeyTree } from './key-tree'
import { useOpenKey } from './open-key'

/** Deletes the keys that `query` shows in a folder or a selection: counts them, asks, then works through them. */
const props = defineProps<{ query: KeyQuery; folder: Uint8Array; selection?: SelectionMark[] }>()
const emit = defineEmits<{ deleted: []; close: [] }>()

const message = useMessage()
const tree = useKeyTree()
const open = useOpenKey()
const planned = ref<{ plan: string; keys: number }>()
/** Undefined until the user has agreed. */
const left = ref<number>()
const problem = ref<string>()
let closed = false

const title = computed(() => {
  if (!planned.value) return problem.value ? 'Nothing was deleted' : 'Counting keys…'
  const keys = formatCountOf(planned.value.keys, 'key')
  return left.value === undefined ? `Delete ${keys}?` : `Deleting ${keys}`
})

const scope = computed(() => {
  const { db, filter } = props.query
  if (props.selection) return `The selected keys will be deleted from db${db}.`
  const place = props.folder.length > 0 ? `in this folder of db${db}` : `in db${db}`
  const keys = filter.type ? `${filter.type} keys` : 'keys'
  const names =
    filter.text.length > 0
      ? ` whose names ${filter.glob ? 'match' : 'contain'} “${bytesToText(filter.text)}”`
      : ''
  return `${filter.type || names ? 'Only the' : 'All'} ${keys} ${place}${names} will be deleted.`
})

async function plan(): Promise<void> {
  const { query, folder, selection } = props
  const result = await call('tree.planDeletion', { ...query, folder, selection })
  if (result.ok) planned.value = result.value
  else problem.value = result.error.message
  if (closed) drop()
}

function drop(): void {
  closed = true
  if (planned.value) void call('tree.dropDeletion', { plan: planned.value.plan })
}

async function run({ plan, keys }: { plan: string; keys: number }): Promise<void> {
  let deleted = 0
  left.value = keys
  while (left.value > 0 && !closed && !problem.value) {
    const result = await call('tree.continueDeletion', { plan })
    if (result.ok) ({ deleted, left: left.value } = result.value)
    else problem.value = result.error.message
  }
  if (!problem.value) message.success(`Deleted ${formatCountOf(deleted, 'key')}`)
  void tree.rows.reloadQuietly()
  void open.refresh()
  if (problem.value) return
  emit('deleted')
  emit('close')
}

onScopeDispose(drop)
void plan()
</script>

<template>
  <ModalDialog :title="title" @close="emit('close')">
    <p v-if="folder.length > 0" class="quoted data">{{ showName(folder) }}</p>
    <template v-if="planned && left !== undefined">
      <NProgress :percentage="100 * (1 - left / planned.keys)" :show-indicator="false" />
      <p class="muted">{{ formatCount(left) }} to go. Stopping keeps those.</p>
    </template>
    <p v-else-if="!problem">{{ scope }}</p>
    <NoticeBar v-if="problem">{{ problem }}</NoticeBar>
    <template #actions>
      <NButton @click="emit('close')">{{
        problem ? 'Close' : left === undefined ? 'Cancel' : 'Stop'
      }}</NButton>
      <NButton
        v-if="left === undefined && !problem"
        type="error"
        :disabled="!planned?.keys"
        @click="run(planned!)"
      >
        Delete
      </NButton>
    </template>
  </ModalDialog>
</template>
