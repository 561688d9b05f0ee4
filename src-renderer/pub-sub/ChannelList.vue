<script setup lang="ts">
import { onActivated, onDeactivated, shallowRef } from 'vue'
import { t, tn } from '../../language'
import type { SubscribedChannel, Subscriptions } from '../../src-main/api/traffic'
import { call } from '../api/client'
import { bytesToText } from '../ui/bytes'
import { formatCount } from '../ui/format'

/** The channels that apps have subscribed to. */
const props = defineProps<{ source: string; chosen: (channel: SubscribedChannel) => boolean }>()
defineEmits<{ choose: [channel: SubscribedChannel] }>()

const found = shallowRef<Subscriptions>()
let timer: ReturnType<typeof setTimeout> | undefined
let isShown = false

/** A list that takes the store long is asked for less often. */
async function poll(): Promise<void> {
  const result = await call('pubsub.subscriptions', { source: props.source })
  if (result.ok) found.value = result.value
  clearTimeout(timer)
  if (isShown) timer = setTimeout(poll, Math.max(1000, (found.value?.total ?? 0) / 10))
}

onActivated(() => {
  isShown = true
  void poll()
})
onDeactivated(() => {
  isShown = false
  clearTimeout(timer)
})
</script>

<template>
  <section class="channel-list" :aria-label="t('Subscribed channels')">
    <h2 class="section-title">{{ t('Subscribed channels') }}</h2>
    <div v-if="found" class="channels">
      <button
        v-for="channel in found.channels"
        :key="`${channel.isSharded}${bytesToText(channel.name)}`"
        type="button"
        :aria-pressed="chosen(channel)"
        :title="bytesToText(channel.name)"
        :aria-label="
          tn(channel.subscribers, '{name}, {count} subscriber', '{name}, {count} subscribers', {
            name: bytesToText(channel.name),
          })
        "
        @click="$emit('choose', channel)"
      >
        <span class="data truncate">{{ bytesToText(channel.name) }}</span>
        <span v-if="channel.isSharded" class="muted">{{ t('sharded') }}</span>
        <span class="spacer muted number">{{ formatCount(channel.subscribers) }}</span>
      </button>
      <p v-if="found.total > found.channels.length" class="muted">
        {{ tn(found.total - found.channels.length, '{count} more channel', '{count} more channels') }}
      </p>
      <p v-if="found.patterns > 0" class="muted">
        {{ tn(found.patterns, '{count} pattern has subscribers.', '{count} patterns have subscribers.') }}
      </p>
      <p v-else-if="found.total === 0" class="muted">{{ t('No app has subscribed.') }}</p>
    </div>
  </section>
</template>

<style scoped>
.channel-list {
  display: flex;
  flex: 0 0 clamp(170px, 22%, 260px);
  flex-direction: column;
  min-width: 0;
  border-left: 1px solid var(--border);
  background: var(--panel);
  font-size: 12px;
}

h2 {
  flex: none;
  height: 28px;
  padding: 0 10px;
  border-bottom: 1px solid var(--border);
  line-height: 27px;
}

.channels {
  overflow-y: auto;
}

button {
  display: flex;
  align-items: center;
  gap: 6px;
  width: 100%;
  height: 26px;
  padding: 0 10px;
  border: 0;
  background: none;
  color: inherit;
  font: inherit;
  white-space: nowrap;
  cursor: pointer;
}

button:hover {
  background: var(--hover);
}

button[aria-pressed='true'] {
  background: var(--accent-soft);
}

p {
  padding: 5px 10px;
}
</style>
