<script setup lang="ts">
import { computed } from 'vue'
import { t } from '../../language'
import type { KeyRef } from '../../src-main/api/common'
import { useLacking } from '../keys/lacking'
import { useOpenKey } from '../keys/open-key'
import { isKeyType, opaqueLabels, typeOptions } from '../keys/type-options'
import { useWorkspace } from '../shell/workspace'
import { formatSize } from '../ui/format'
import EncodingSection from './EncodingSection.vue'
import ExpirySection from './ExpirySection.vue'
import InsideSection from './inside/InsideSection.vue'
import { describeLength } from './lengths'

defineProps<{ keyRef: KeyRef }>()

const open = useOpenKey()
const workspace = useWorkspace()
const memoryLacking = useLacking('MEMORY USAGE')
const typeName = computed(() => {
  const type = open.description?.type
  return type && !isKeyType(type)
    ? opaqueLabels[type]
    : typeOptions.find(({ value }) => value === type)?.label
})
</script>

<template>
  <div class="toolbar">
    <h2 class="section-title">{{ t('Inspector') }}</h2>
  </div>
  <div v-if="open.description" class="sections">
    <ExpirySection :key-ref="keyRef" />
    <section :aria-label="t('Size')">
      <dl>
        <dt>{{ t('Type') }}</dt>
        <dd>{{ typeName }}</dd>
        <template v-if="isKeyType(open.description.type)">
          <dt>{{ t('Length') }}</dt>
          <dd>{{ describeLength(open.description.type, open.description.length!) }}</dd>
        </template>
        <dt>{{ t('Memory') }}</dt>
        <dd v-if="open.description.memoryBytes === null" class="muted">{{ t('Unknown') }}</dd>
        <dd v-else :title="describeLength('string', open.description.memoryBytes)">
          {{ formatSize(open.description.memoryBytes) }}
        </dd>
      </dl>
      <p v-if="memoryLacking" class="lacking muted">{{ memoryLacking }}</p>
    </section>
    <template v-if="isKeyType(open.description.type)">
      <EncodingSection :key-ref="keyRef" :type="open.description.type" />
      <InsideSection v-if="workspace.kind !== 'server'" :key-ref="keyRef" />
    </template>
  </div>
  <p v-else-if="open.description === null" class="nothing muted">{{ t('There is nothing to inspect.') }}</p>
</template>

<style scoped>
.lacking {
  margin-top: 6px;
  font-size: 12px;
}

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
