<script setup lang="ts">
import { ChevronDown, ChevronRight, FileOutput, Lock, Trash2 } from '@lucide/vue'
import { computed } from 'vue'
import { t } from '../../language'
import { useSourceTime } from '../shell/source-clock'
import { formatCount, formatShortDuration, formatSize } from '../ui/format'
import IconButton from '../ui/IconButton.vue'
import { useReadOnly } from '../ui/read-only'
import TypeBadge from '../ui/TypeBadge.vue'
import { showName } from './key-name'
import type { ShownRow } from './key-tree'

const props = defineProps<{ row: ShownRow; isOpenKey: boolean; isPointedAt: boolean }>()
defineEmits<{ exportFolder: []; deleteFolder: [] }>()

const readOnly = useReadOnly()
const now = useSourceTime()
const name = computed(() => props.row.path.subarray(props.row.nameStart, props.row.nameEnd))
const remaining = computed(() => (props.row.deadline === null ? null : props.row.deadline - now.value))
const ttl = computed(() => {
  if (remaining.value === null) return ''
  return remaining.value > 0 ? formatShortDuration(remaining.value) : t('{count}s', { count: 0 })
})
const endsSoon = computed(() => remaining.value !== null && remaining.value < 60_000)
</script>

<template>
  <span class="guides" :style="{ '--depth': row.level - 1 }" />
  <component
    :is="row.open ? ChevronDown : ChevronRight"
    v-if="row.kind === 'folder'"
    :size="16"
    class="twisty"
  />
  <TypeBadge v-else-if="row.type" :type="row.type" compact />
  <Lock v-else-if="row.isForbidden" :size="12" class="twisty" aria-hidden="true" />
  <span v-else class="twisty" />
  <span
    class="name data truncate"
    :class="{ unnamed: name.length === 0, open: isOpenKey }"
    :title="showName(row.path)"
  >
    {{ showName(name) }}
  </span>
  <template v-if="row.kind === 'folder'">
    <IconButton
      v-if="isPointedAt"
      :icon="FileOutput"
      :label="t('Export folder')"
      tabindex="-1"
      small
      @click.stop="$emit('exportFolder')"
    />
    <IconButton
      v-if="isPointedAt && !readOnly"
      :icon="Trash2"
      :label="t('Delete folder')"
      tabindex="-1"
      small
      danger
      @click.stop="$emit('deleteFolder')"
    />
    <span class="figure number">{{ formatCount(row.keys) }}</span>
  </template>
  <template v-else-if="row.type">
    <span v-if="row.idleSeconds !== null" class="ttl number" :title="t('Idle time')">
      {{ t('idle {time}', { time: formatShortDuration(row.idleSeconds * 1000) }) }}
    </span>
    <span v-else-if="ttl" class="ttl number" :class="{ soon: endsSoon }" :title="t('Time to live')">{{
      ttl
    }}</span>
    <span v-if="row.memoryBytes !== null" class="figure size number" :title="t('Memory')">{{
      formatSize(row.memoryBytes)
    }}</span>
  </template>
  <span v-else-if="row.isForbidden" class="figure">{{ t('no access') }}</span>
</template>

<style scoped>
/* One faint line under the arrow of each folder above. Deep rows stop indenting before the name is lost. */
.guides {
  flex: none;
  align-self: stretch;
  width: min(calc(var(--depth) * 14px), 42%);
  margin-left: 8px;
  background: linear-gradient(to right, transparent 7px, var(--border) 0 8px, transparent 0) 0 0 / 14px;
}

.twisty {
  width: 16px;
  color: var(--text-faint);
}

.name {
  flex: 1;
  margin-left: 6px;
}

.unnamed {
  color: var(--text-muted);
  font-style: italic;
}

.open {
  color: var(--accent);
  font-weight: 600;
}

.ttl,
.figure {
  flex: none;
  margin-left: 6px;
  color: var(--text-muted);
  font-size: 11px;
}

.figure {
  margin-right: 14px;
}

.size {
  min-width: 42px;
}

.soon {
  color: var(--warning);
}
</style>
