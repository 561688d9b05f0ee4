<script setup lang="ts">
/** A slot with a fact's name adds to that fact. While `aria-busy` is set, the facts show as out of date. */
defineProps<{ label: string; facts: Record<string, string> }>()
</script>

<template>
  <section class="fact-list" :aria-label="label" aria-live="polite">
    <dl class="form-rows">
      <div v-for="(value, term) in facts" :key="term">
        <dt>{{ term }}</dt>
        <dd>{{ value }}<slot :name="term" /></dd>
      </div>
    </dl>
  </section>
</template>

<style scoped>
.fact-list {
  margin-inline: -20px;
  padding: 12px 20px;
  background: var(--hover);
  font-variant-numeric: tabular-nums;
}

dl {
  row-gap: 4px;
  margin: 0;
}

dl > div {
  align-items: baseline;
}

dd {
  margin: 0;
}

[aria-busy='true'] dd {
  opacity: 0.5;
  transition: opacity 0s 0.3s;
}
</style>
