<script setup lang="ts">
import { Minus, Plus, Scan } from '@lucide/vue'
import { computed, useTemplateRef, watch } from 'vue'
import { t } from '../../../language'
import type { Area, Bounds, Located, Position } from '../../../src-main/api/editors/geo'
import { call } from '../../api/client'
import { clamp } from '../../ui/clamp'
import IconButton from '../../ui/IconButton.vue'
import { useEditor } from '../shared/editor'
import { useReading } from '../shared/reading'
import AreaLayer from './AreaLayer.vue'
import AtlasLayer from './AtlasLayer.vue'
import { provideCamera } from './camera'
import type { Measured } from './geo-selection'
import GraticuleLayer from './GraticuleLayer.vue'
import LocatorGlobe from './LocatorGlobe.vue'
import MembersLayer from './MembersLayer.vue'
import SelectionLayer from './SelectionLayer.vue'

/** `extent` is where the members are. All that the pointer can do here, the table and the forms can too. */
const props = defineProps<{ extent: Bounds; selected: Located | null; measured: Measured | null }>()
const area = defineModel<Area | null>('area', { required: true })
defineEmits<{ pick: [member: Located]; move: [seen: Located, to: Position]; add: [at: Position] }>()

/** The least room for a cluster, and how far a key pans, in pixels. */
const step = 48

const editor = useEditor()
const camera = provideCamera(useTemplateRef('surface'))
const fit = (): void => camera.fit(props.extent)
watch(() => camera.width, fit, { once: true })

const scene = useReading(
  () => {
    if (camera.width === 0) return { ok: true, value: { members: [], clusters: [] } }
    const across = clamp(Math.min(camera.width, camera.transform.k) / step, 1, 64)
    return call('geo.scene', { ...editor.key, bounds: camera.bounds, across, area: area.value })
  },
  () => camera.bounds,
  area,
)
const note = computed(() => {
  if (scene.failure) return scene.failure.message
  return scene.value?.clusters.length ? t('Too many to draw, so neighbours are grouped') : ''
})

function onKeydown(event: KeyboardEvent): void {
  const commands: Partial<Record<string, () => void>> = {
    ArrowLeft: () => camera.panBy(step, 0),
    ArrowRight: () => camera.panBy(-step, 0),
    ArrowUp: () => camera.panBy(0, step),
    ArrowDown: () => camera.panBy(0, -step),
    '+': () => camera.zoomBy(2),
    '=': () => camera.zoomBy(2),
    '-': () => camera.zoomBy(0.5),
    '0': fit,
  }
  const command = event.ctrlKey || event.metaKey || event.altKey ? undefined : commands[event.key]
  if (!command) return
  event.preventDefault()
  command()
}

function onClick(event: MouseEvent): void {
  if (area.value) area.value = { ...area.value, centre: camera.positionUnder(event) }
}

defineExpose({ camera })
</script>

<template>
  <div class="geo-map">
    <div
      ref="surface"
      class="surface"
      role="application"
      tabindex="0"
      :aria-label="t('Map. The arrows pan, plus and minus zoom, and 0 shows all members.')"
      @keydown="onKeydown"
      @click="onClick"
      @dblclick="$emit('add', camera.positionUnder($event))"
    >
      <svg v-if="camera.width > 0" aria-hidden="true">
        <AtlasLayer />
        <GraticuleLayer />
        <LocatorGlobe v-if="camera.closeness > 0" />
        <MembersLayer
          v-if="scene.value"
          :scene="scene.value"
          :measured="measured"
          :selected="selected"
          @pick="$emit('pick', $event)"
        />
        <AreaLayer v-if="area" v-model="area" />
        <SelectionLayer
          v-if="selected"
          :selected="selected"
          :measured="measured"
          :searching="area !== null"
          @move="(seen, to) => $emit('move', seen, to)"
        />
      </svg>
    </div>
    <div class="controls">
      <IconButton :icon="Plus" :label="t('Zoom in')" @click="camera.zoomBy(2)" />
      <IconButton :icon="Minus" :label="t('Zoom out')" @click="camera.zoomBy(0.5)" />
      <IconButton :icon="Scan" :label="t('Fit to the members')" @click="fit" />
    </div>
    <p v-if="note" class="note muted truncate" role="note">{{ note }}</p>
  </div>
</template>

<style scoped>
.geo-map {
  position: relative;
  flex: 3 1 0;
  min-height: 140px;
  overflow: clip;
  border-bottom: 1px solid var(--border);
  background: var(--land);
  --sea: light-dark(#dfeaef, #12181d);
  --land: light-dark(#f9faf8, #1f2327);
}

.surface {
  position: absolute;
  inset: 0;
  cursor: grab;
  user-select: none;
}

svg {
  display: block;
  width: 100%;
  height: 100%;
}

.surface :deep(.map-label) {
  fill: var(--text);
  stroke: var(--land);
  stroke-linejoin: round;
  stroke-width: 3;
  font-family: var(--font-data);
  font-size: 11px;
  dominant-baseline: central;
  paint-order: stroke;
}

.controls,
.note {
  position: absolute;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--raised);
}

.controls {
  top: 8px;
  right: 8px;
  display: grid;
}

.note {
  bottom: 6px;
  left: 50%;
  translate: -50%;
  max-width: calc(100% - 180px);
  padding: 1px 7px;
  font-size: 11px;
  pointer-events: none;
}
</style>
