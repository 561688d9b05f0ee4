<script setup lang="ts">
import { computed, shallowRef } from 'vue'
import { atlasWidth, loadCountries } from './atlas'
import { useCamera } from './camera'

const camera = useCamera()
const countries = shallowRef<string[]>([])
void loadCountries().then((loaded) => (countries.value = loaded))

/** The atlas is off by kilometres, and would put a harbour town in the sea. So it fades before a town shows. */
const opacity = computed(() => 1 - camera.closeness)
const transform = computed(() => {
  const { k, x, y } = camera.transform
  return `translate(${x} ${y}) scale(${k / atlasWidth})`
})
</script>

<template>
  <g v-if="opacity > 0 && countries.length > 0" :opacity="opacity">
    <rect width="100%" height="100%" />
    <g :transform="transform">
      <path v-for="(outline, nth) in countries" :key="nth" :d="outline" />
    </g>
  </g>
</template>

<style scoped>
rect {
  fill: var(--sea);
}

path {
  fill: var(--land);
  stroke: var(--border-strong);
  stroke-linejoin: round;
  stroke-width: 0.75;
  vector-effect: non-scaling-stroke;
}
</style>
