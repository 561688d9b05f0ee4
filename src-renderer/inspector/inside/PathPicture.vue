<script setup lang="ts">
import { computed, useTemplateRef, watch } from 'vue'
import { t } from '../../../language'
import type { SearchPath, TowerRow } from '../../../src-main/api/inside'
import { excerptToText } from '../../ui/bytes'
import { useElementSize } from '../../ui/element-size'
import { formatCount } from '../../ui/format'
import { isOnPath, layOutPath, levelHeight, towerWidth } from './path-layout'

const props = defineProps<{ path: SearchPath }>()
defineEmits<{ choose: [rank: number] }>()

const scroller = useTemplateRef('scroller')
const room = useElementSize(scroller)
const layout = computed(() => layOutPath(props.path, room.width))
const ground = computed(() => props.path.towers[0]!.spans.length * levelHeight + 6)
const middleOf = (level: number): number => ground.value - (level + 0.5) * levelHeight

function labelOf({ rank, member }: TowerRow): string {
  const characters = [...(rank < 0 ? t('head') : excerptToText(member))]
  const { nameLength } = layout.value
  // Names tend to differ at the end.
  return characters.length > nameLength
    ? `…${characters.slice(1 - nameLength).join('')}`
    : characters.join('')
}

watch(
  [() => props.path.rank, scroller],
  () => scroller.value?.querySelector('.sought')?.scrollIntoView({ block: 'nearest', inline: 'nearest' }),
  { flush: 'post' },
)
</script>

<template>
  <div
    ref="scroller"
    class="path-picture"
    role="img"
    tabindex="0"
    :aria-label="t('The towers along the search')"
  >
    <svg :width="layout.width" :height="ground + 34">
      <g v-for="{ level, span, fromX, toX, use } in layout.links" :key="`${fromX}/${level}`" :class="use">
        <path
          :d="`M${fromX + towerWidth / 2} ${middleOf(level)}H${toX - towerWidth / 2 - 1}m-4 -3l4 3l-4 3`"
        />
        <text
          v-if="use === 'taken' || use === 'refused'"
          :x="Math.min((fromX + toX) / 2, fromX + 37)"
          :y="middleOf(level) - 4"
        >
          {{ formatCount(span) }}
        </text>
      </g>
      <g
        v-for="{ tower, x, gapX } in layout.towers"
        :key="tower.rank"
        :class="{ sought: tower.rank === path.rank, member: tower.rank >= 0 }"
        @click="tower.rank >= 0 && $emit('choose', tower.rank)"
      >
        <title>{{ excerptToText(tower.member) }} {{ tower.score }}</title>
        <rect
          v-for="(_, level) in tower.spans"
          :key="level"
          :class="{ visited: isOnPath(path, tower, level) }"
          :x="x - towerWidth / 2"
          :y="middleOf(level) - levelHeight / 2 + 1"
          :width="towerWidth"
          :height="levelHeight - 2"
          rx="2"
        />
        <text v-if="gapX !== null" :x="gapX" :y="middleOf(0) + 3">⋯</text>
        <text class="name" :x="x" :y="ground + 13">{{ labelOf(tower) }}</text>
        <text v-if="tower.rank >= 0" :x="x" :y="ground + 26">{{ formatCount(tower.rank) }}</text>
      </g>
    </svg>
  </div>
</template>

<style scoped>
.path-picture {
  display: flex;
  flex: 0 1 auto;
  min-height: 0;
  padding: 8px 8px 0;
  overflow: auto;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}

svg {
  flex: none;
  margin: auto;
}

text {
  fill: var(--text-muted);
  font: 10.5px var(--font-data);
  text-anchor: middle;
}

.name {
  fill: var(--text);
}

path {
  fill: none;
  stroke: var(--border-strong);
}

.refused path {
  stroke: var(--text-muted);
  stroke-dasharray: 3 3;
}

:is(.taken, .arrives) path {
  stroke: var(--accent);
  stroke-width: 2;
}

.taken text,
.sought .name {
  fill: var(--accent);
  font-weight: 700;
}

rect {
  fill: var(--hover);
  stroke: var(--border-strong);
}

.visited {
  fill: var(--accent-soft);
  stroke: var(--accent);
}

.sought rect {
  fill: var(--accent);
  stroke: var(--accent);
}

.member {
  cursor: pointer;
}
</style>
