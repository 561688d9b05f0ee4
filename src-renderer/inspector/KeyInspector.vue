<script setup lang="ts">
import { computed } from 'vue'
import type { KeyRef } from '../../src-main/api/common'
import { useOpenKey } from '../keys/open-key'
import { isKeyType, opaqueLabels, typeOptions } from '../keys/type-options'
import { formatCountOf, formatSize } from '../ui/format'
import { elementNames } from './element-names'
import EncodingSection from './EncodingSection.vue'
import ExpirySection from './ExpirySection.vue'

defineProps<{ keyRef: KeyRef }>()

const open = useOpenKey()
const typeName = computed(() => {
  const type = open.description?.type
  return type && !isKeyType(type)
    ? opaqueLabels[type]
    : typeOptions.find(({ value }) => value === type)?.label
})
</script>

<template>
  <div class="toolbar"><h2 class="section-title">Inspector</h2></div>
  <div v-if="open.description" class="sections">
    <ExpirySection :key-ref="keyRef" />
    <section aria-label="Size">
      <dl>
        <dt>Type</dt>
        <dd>{{ typeName }}</dd>
        <template v-if="isKeyType(open.description.type)"
          ><dt>Length</dt>
          <dd>
            {{ formatCountOf(open.description.length!, ...elementNames[open.description.type]) }}
          </dd></template
        >
        <dt>Memory</dt>
        <dd :title="formatCountOf(open.description.memoryBytes, 'byte')">
          {{ formatSize(open.description.memoryBytes) }}
        </dd>
      </dl>
    </section>
    <EncodingSection
      v-if="isKeyType(open.description.type)"
      :key-ref="keyRef"
      :type="open.description.type"
      :revision="open.revision"
    />
  </div>
  <p v-else-if="open.description === null" class="nothing muted">There is nothing to inspect.</p>
</template>

<style scoped>
.toolbar {
  padding-left: 14px;
}

.sections {
  min-height: 0;
  overflow-y: auto;
}

section,
.nothing {
  padding: 12px 14px;
}

section + section {
  border-top: 1px solid var(--border);
}

dl {
  display: grid;
  grid-template-columns: auto 1fr;
  gap: 6px 12px;
  margin: 0;
}

dt {
  color: var(--text-muted);
}

dd {
  margin: 0;
  font-variant-numeric: tabular-nums;
  text-align: right;
}
</style>
