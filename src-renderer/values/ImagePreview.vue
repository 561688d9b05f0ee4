<script setup lang="ts">
import { ImageOff } from '@lucide/vue'
import { shallowRef, watch } from 'vue'
import { t } from '../../language'
import EmptyState from '../ui/EmptyState.vue'
import { formatCount } from '../ui/format'

const props = defineProps<{ address: string }>()

/** A few kilobytes can declare gigabytes of pixels, which are decoded only once they are drawn. */
const mostPixels = 50_000_000
const measured = shallowRef<{ address: string; size: string; fits: boolean } | 'damaged'>()

watch(
  () => props.address,
  (address, _, onCleanup) => {
    const image = new Image()
    image.onload = () => {
      const { naturalWidth: width, naturalHeight: height } = image
      const size = `${formatCount(width)} × ${formatCount(height)}`
      measured.value = { address, size, fits: width * height <= mostPixels }
    }
    image.onerror = () => (measured.value = 'damaged')
    image.src = address
    onCleanup(() => (image.onload = image.onerror = null))
  },
  { immediate: true },
)
</script>

<template>
  <EmptyState v-if="measured === 'damaged'" :icon="ImageOff" :title="t('This image cannot be shown')">
    {{ t('It starts as an image does, but the rest is damaged or missing.') }}
  </EmptyState>
  <EmptyState
    v-else-if="measured && !measured.fits"
    :icon="ImageOff"
    :title="t('This image cannot be shown')"
  >
    {{
      t('It has {size} pixels, and the limit is 50 million. Save it to a file to open it.', {
        size: measured.size,
      })
    }}
  </EmptyState>
  <figure v-else>
    <template v-if="measured">
      <img :src="measured.address" :alt="t('The value as an image')" />
      <figcaption class="muted">{{ measured.size }}</figcaption>
    </template>
  </figure>
</template>

<style scoped>
figure {
  display: flex;
  flex: 1;
  flex-direction: column;
  align-items: center;
  justify-content: center;
  gap: 10px;
  min-height: 0;
  margin: 0;
  padding: 16px;
  background: var(--panel);
}

img {
  min-height: 0;
  max-width: 100%;
  background: repeating-conic-gradient(var(--border) 0 25%, var(--surface) 0 50%) 0 0 / 16px 16px;
  object-fit: contain;
}

figcaption {
  font-size: 12px;
  font-variant-numeric: tabular-nums;
}
</style>
