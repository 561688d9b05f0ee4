<script setup lang="ts">
import { computed } from 'vue'
import type { Located, Position, Scene } from '../../../src-main/api/editors/geo'
import { excerptToText } from '../../ui/bytes'
import { formatCount, formatShortCount } from '../../ui/format'
import { identityOf } from '../shared/cells'
import { useCamera } from './camera'
import type { Measured } from './geo-selection'
import { labelGap, placeLabels, selectedLabelRise, shortened, type Mark } from './labels'
import { midpointOf } from './positions'

/** `selected` and `measured` are drawn by another layer, and only need room. */
const props = defineProps<{ scene: Scene; selected: Located | null; measured: Measured | null }>()
defineEmits<{ pick: [member: Located] }>()

const mostLabels = 60
const controlsWidth = 38
const camera = useCamera()

const named = computed(() => {
  const selectedId = props.selected && identityOf(props.selected.member)
  return props.scene.members
    .map((located) => ({ located, id: identityOf(located.member), name: excerptToText(located.member) }))
    .filter(({ id }) => id !== selectedId)
    .sort((a, b) => Number(a.located.outsideArea) - Number(b.located.outsideArea))
})

const otherTexts = computed(() => {
  const { selected, measured } = props
  const markAt = (position: Position, text: string, rise = 0): Mark => {
    const [x, y] = camera.pointOf(position)
    return { x, y: y - rise, text }
  }
  return [
    ...(selected
      ? [markAt(selected, ''), markAt(selected, shortened(excerptToText(selected.member)), selectedLabelRise)]
      : []),
    ...(measured ? [markAt(midpointOf(measured.from, measured.to), '000.00 km')] : []),
  ]
})

const marks = computed(() => {
  const placed = named.value.map((member) => {
    const [x, y] = camera.pointOf(member.located)
    return { ...member, x, y, text: shortened(member.name) }
  })
  const sides = placeLabels(
    placed,
    otherTexts.value,
    camera.width - controlsWidth,
    props.scene.clusters.length > 0 ? 0 : mostLabels,
  )
  return placed.map((mark, nth) => ({ ...mark, side: sides[nth] }))
})

const clusters = computed(() => {
  const largest = Math.max(...props.scene.clusters.map(({ count }) => count))
  return props.scene.clusters.map((cluster) => {
    const text = formatShortCount(cluster.count)
    const radius = 4 + 2.4 * text.length + 5 * Math.sqrt(cluster.count / largest)
    return { cluster, text, radius, at: camera.pointOf(cluster) }
  })
})
</script>

<template>
  <g
    v-for="({ cluster, text, radius, at }, nth) in clusters"
    :key="nth"
    class="cluster"
    :transform="`translate(${at})`"
    @click.stop="camera.zoomBy(4, cluster)"
    @dblclick.stop
  >
    <title>{{ formatCount(cluster.count) }}</title>
    <circle :r="radius" />
    <text>{{ text }}</text>
  </g>
  <g
    v-for="{ located, id, name, x, y, text, side } in marks"
    :key="id"
    class="member"
    :class="{ outside: located.outsideArea }"
    :transform="`translate(${x} ${y})`"
    @click.stop="$emit('pick', located)"
    @dblclick.stop
  >
    <title>{{ name }}</title>
    <circle :r="marks.length > 150 ? 3.5 : 4.5" />
    <text v-if="side" class="map-label" :class="side" :x="side === 'left' ? -labelGap : labelGap">{{
      text
    }}</text>
  </g>
</template>

<style scoped>
g {
  cursor: pointer;
}

.cluster circle {
  fill: color-mix(in srgb, var(--accent) 22%, var(--land));
  stroke: color-mix(in srgb, var(--accent) 60%, var(--land));
}

.cluster text {
  fill: var(--text);
  font-size: 10px;
  dominant-baseline: central;
  text-anchor: middle;
}

.member circle {
  fill: var(--accent);
  stroke: var(--land);
  stroke-width: 1.25;
}

.outside circle {
  fill: var(--text-faint);
  opacity: 0.6;
}

.member.outside text {
  fill: var(--text-faint);
}

g:hover circle {
  stroke: var(--text);
}

.left {
  text-anchor: end;
}
</style>
