<script setup lang="ts">
import { t } from '../../../language'
import type { StringPart } from '../../../src-main/api/inside'
import { formatSize } from '../../ui/format'

/** Each allocation as a bar of its parts. */
defineProps<{ allocations: StringPart[][] }>()

const names: Record<StringPart['role'], string> = {
  header: t('header'),
  name: t('key name'),
  integer: t('integer'),
  text: t('value'),
  length: t('length'),
  unused: t('unused'),
}

function captionOf(parts: StringPart[], nth: number): string {
  const size = formatSize(parts.reduce((sum, { bytes }) => sum + bytes, 0))
  return nth === 0 ? t('{size} with the key', { size }) : t('{size} of its own', { size })
}
</script>

<template>
  <template v-for="(parts, nth) in allocations" :key="nth">
    <p>{{ captionOf(parts, nth) }}</p>
    <div class="bar" aria-hidden="true">
      <i v-for="{ role, bytes } in parts" :key="role" :data-part="role" :style="{ flexGrow: bytes }" />
    </div>
    <p class="legend">
      <span v-for="{ role, bytes } in parts" :key="role">
        <i class="swatch" :data-part="role" />{{ names[role] }} {{ formatSize(bytes) }}
      </span>
    </p>
  </template>
</template>

<style scoped src="./tints.css" />
<style scoped>
.bar {
  display: flex;
  gap: 1px;
  height: 20px;
  overflow: hidden;
  border: 1px solid var(--border-strong);
  border-radius: 3px;
}

.bar > i {
  min-width: 2px;
}
</style>
