<script setup lang="ts">
import {
  ArrowDownNarrowWide,
  ArrowDownWideNarrow,
  Eraser,
  FileOutput,
  FolderTree,
  List,
  ListChecks,
} from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import type { KeyOrder } from '../../src-main/api/keys'
import { useTransfer } from '../snapshots/transfer'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import { useKeyActions } from './key-actions'
import { useKeyDialogs } from './key-dialogs'
import { useKeyLayout } from './key-layout'
import type { Menu } from './key-menus'
import { useKeySelection } from './key-selection'
import MenuButton from './MenuButton.vue'
import PickerMenu from './PickerMenu.vue'

/** Tree or list, how that is split or sorted, and what can be done to the whole database. */
const layout = useKeyLayout()
const dialogs = useKeyDialogs()
const selection = useKeySelection()
const transfer = useTransfer()
const actions = useKeyActions()

const orders: { value: KeyOrder['by']; label: string }[] = [
  { value: 'name', label: t('Name') },
  { value: 'size', label: t('Size') },
  { value: 'ttl', label: t('Time to live') },
  { value: 'idle', label: t('Idle time') },
]
const orderLabel = computed(() =>
  t('Sort: {order}', { order: orders.find(({ value }) => value === layout.order.by)!.label }),
)

const other = 0
const separators = computed<{ value: string | number; label: string }[]>(() => [
  ...[...new Set([':', '::', '/', '.', '|', layout.separator])]
    .filter(Boolean)
    .map((value) => ({ value, label: value })),
  { value: '', label: t('None') },
  { value: other, label: t('Other…') },
])
const separator = computed<string | number>(() => layout.separator)
const separatorLabel = computed(() =>
  layout.separator ? t('Split at “{separator}”', { separator: layout.separator }) : t('No folders'),
)

function chooseSeparator(chosen: string | number): void {
  if (typeof chosen === 'string') layout.separator = chosen
  else dialogs.show({ name: 'separator' })
}

const flush = { id: 'flush', label: t('Flush database…'), icon: Eraser, danger: true, run: actions.flush }
const menu: Menu = [
  [
    { id: 'all', label: t('Select all'), icon: ListChecks, run: selection.selectAll },
    {
      id: 'export',
      label: t('Export database…'),
      icon: FileOutput,
      run: () => transfer.startExport('database'),
    },
  ],
  ...(useReadOnly() ? [] : [[flush]]),
]
</script>

<template>
  <div class="toolbar layout-bar">
    <IconButton
      :icon="FolderTree"
      :label="t('Show as a tree')"
      :aria-pressed="!layout.isList"
      @click="layout.isList = false"
    />
    <IconButton
      :icon="List"
      :label="t('Show as a list')"
      :aria-pressed="layout.isList"
      @click="layout.isList = true"
    />
    <template v-if="layout.isList">
      <PickerMenu
        quiet
        :label="orderLabel"
        :choices="orders"
        :model-value="layout.order.by"
        @update:model-value="layout.sortBy"
      >
        {{ orderLabel }}
      </PickerMenu>
      <IconButton
        :icon="layout.order.descending ? ArrowDownWideNarrow : ArrowDownNarrowWide"
        :label="
          layout.order.descending ? t('Descending: reverse the order') : t('Ascending: reverse the order')
        "
        @click="layout.order = { ...layout.order, descending: !layout.order.descending }"
      />
    </template>
    <PickerMenu
      v-else
      quiet
      :label="separatorLabel"
      :choices="separators"
      :model-value="separator"
      @update:model-value="chooseSeparator"
    >
      <span class="separator truncate">{{ separatorLabel }}</span>
    </PickerMenu>
    <span class="spacer" />
    <MenuButton :label="t('Database actions')" :menu="menu" />
  </div>
</template>

<style scoped>
.layout-bar {
  gap: 1px;
  height: 30px;
}

.layout-bar > :deep(.icon-button) {
  height: 22px;
}

.separator {
  max-width: 110px;
  line-height: 20px;
}
</style>
