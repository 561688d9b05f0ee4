<script setup lang="ts">
/** A fingerprint is compared letter by letter, so it is set as data, on a line of its own. */
defineProps<{ failure: { message: string; fingerprint?: string } }>()
</script>

<template>
  <template
    v-for="(part, at) in failure.fingerprint ? failure.message.split(failure.fingerprint) : [failure.message]"
    :key="at"
  >
    <span v-if="at > 0" class="fingerprint data">{{ failure.fingerprint }}</span>{{
      at > 0 ? part.replace(/^[.。]\s*/, '') : part
    }}
  </template>
</template>

<style scoped>
.fingerprint {
  display: block;
  margin: 6px 0;
  color: var(--text);
}
</style>
