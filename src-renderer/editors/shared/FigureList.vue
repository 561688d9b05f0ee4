<script setup lang="ts">
export interface Figure {
  caption: string
  value: string
  note?: string
}

/** A view's headline numbers, side by side. */
defineProps<{ figures: Figure[] }>()
</script>

<template>
  <dl class="figure-list">
    <div v-for="{ caption, value, note } in figures" :key="caption">
      <dt class="section-title">{{ caption }}</dt>
      <dd class="value">{{ value }}</dd>
      <dd v-if="note" class="note muted">{{ note }}</dd>
    </div>
  </dl>
</template>

<style scoped>
.figure-list {
  display: flex;
  flex: none;
  flex-wrap: wrap;
  gap: 12px 32px;
  margin: 0;
  font-variant-numeric: tabular-nums;
}

dd {
  margin: 0;
}

.value {
  font-size: 20px;
  font-weight: 600;
  letter-spacing: -0.01em;
}

.note {
  font-size: 12px;
}
</style>
