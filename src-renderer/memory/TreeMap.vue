<script setup lang="ts">
import { computed, useId, useTemplateRef, type CSSProperties } from 'vue'
import { t } from '../../language'
import type { FolderEntry } from '../../src-main/api/memory'
import { useElementSize } from '../ui/element-size'
import { formatSize } from '../ui/format'
import { typeHues } from '../ui/type-hues'
import { describeEntry, idOfEntry, nameOfEntry } from './folder-entries'
import { layOutTiles, neighbourOf, type Tile } from './tiles'

const props = defineProps<{ entries: FolderEntry[]; pathLength: number }>()
const selected = defineModel<string | null>('selected', { required: true })
const emit = defineEmits<{ open: [entry: FolderEntry] }>()

const captionHeight = 22
const inset = 3

const id = useId()
const size = useElementSize(useTemplateRef('root'))

const tiles = computed(() =>
  layOutTiles(props.entries, size.width, size.height, 2).map((tile) => ({
    ...tile,
    inner: tilesIn(tile),
  })),
)
const current = computed(() => tiles.value.findIndex(({ entry }) => idOfEntry(entry) === selected.value))

function tilesIn({ entry, width, height }: Tile): Tile[] {
  if (entry.kind !== 'folder' || !entry.entries || width < 70 || height < 56) return []
  return layOutTiles(entry.entries, width - 2 * inset, height - captionHeight - inset, 1)
}

/** A folder of one type has that type's colour, and so has the rest of it. */
function styleOf({ entry, left, top, width, height }: Tile): CSSProperties {
  const place = { left: `${left}px`, top: `${top}px`, width: `${width}px`, height: `${height}px` }
  if (entry.kind === 'rest' || !entry.type) return place
  return { ...place, '--hue': typeHues[entry.type], '--chroma': 0.05 }
}

const hasRoomForName = ({ width, height }: Tile): boolean => width >= 44 && height >= 20

function onKeydown(event: KeyboardEvent): void {
  const from = tiles.value[current.value]
  if (event.key === 'Enter' && from) return emit('open', from.entry)
  if (!event.key.startsWith('Arrow')) return
  event.preventDefault()
  const to = from ? neighbourOf(tiles.value, from, event.key) : tiles.value[0]
  if (to) selected.value = idOfEntry(to.entry)
}
</script>

<template>
  <div
    ref="root"
    class="tree-map"
    role="listbox"
    tabindex="0"
    :aria-label="t('Treemap')"
    :aria-activedescendant="current < 0 ? undefined : `${id}-${current}`"
    @keydown="onKeydown"
  >
    <div
      v-for="(tile, nth) in tiles"
      :id="`${id}-${nth}`"
      :key="idOfEntry(tile.entry)"
      class="tile"
      :class="tile.entry.kind"
      role="option"
      :aria-selected="nth === current"
      :aria-label="describeEntry(tile.entry)"
      :title="describeEntry(tile.entry)"
      :style="styleOf(tile)"
      @click="emit('open', tile.entry)"
    >
      <p v-if="hasRoomForName(tile)" class="caption" :class="{ wraps: tile.inner.length === 0 }">
        <span class="data truncate">{{ nameOfEntry(tile.entry, pathLength) }}</span>
        <span class="size">{{ formatSize(tile.entry.memoryBytes) }}</span>
      </p>
      <div
        v-if="tile.entry.kind === 'folder'"
        class="inner"
        :style="{ inset: `${captionHeight}px ${inset}px ${inset}px` }"
      >
        <div
          v-for="inner in tile.inner"
          :key="idOfEntry(inner.entry)"
          class="tile"
          :class="inner.entry.kind"
          :title="describeEntry(inner.entry)"
          :style="styleOf(inner)"
        >
          <p v-if="hasRoomForName(inner)" class="caption">
            <span class="truncate">{{ nameOfEntry(inner.entry, tile.entry.path.length) }}</span>
          </p>
        </div>
      </div>
    </div>
  </div>
</template>

<style scoped>
.tree-map {
  position: relative;
  overflow: hidden;
  --hue: 250;
  --chroma: 0.008;
}

.tile,
.inner {
  position: absolute;
}

.tile {
  overflow: hidden;
  border-radius: 3px;
  background: light-dark(oklch(0.89 var(--chroma) var(--hue)), oklch(0.37 var(--chroma) var(--hue)));
}

.inner > .tile {
  border-radius: 2px;
  background: light-dark(
    oklch(0.955 calc(var(--chroma) / 2) var(--hue)),
    oklch(0.29 calc(var(--chroma) * 0.7) var(--hue))
  );
  font-size: 11px;
}

[role='option']:not(.rest) {
  cursor: pointer;
}

[role='option']:not(.rest):hover {
  outline: 1px solid var(--accent);
  outline-offset: -1px;
}

.tile[role='option'][aria-selected='true'] {
  outline: 2px solid var(--accent);
  outline-offset: -2px;
}

/* What does not fit beside the name drops out of sight, or under it where there is room. */
.caption {
  display: flex;
  flex-wrap: wrap;
  gap: 0 8px;
  max-height: 20px;
  padding: 0 6px;
  overflow: hidden;
  line-height: 20px;
}

.wraps {
  max-height: round(down, 100%, 20px);
}

.data {
  font-weight: 600;
}

.size {
  font-size: 11px;
  white-space: nowrap;
}
</style>
