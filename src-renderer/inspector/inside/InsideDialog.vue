<script setup lang="ts">
import { NButton } from 'naive-ui'
import { computed, ref } from 'vue'
import { t } from '../../../language'
import type { KeyRef } from '../../../src-main/api/common'
import type { InsideOverview } from '../../../src-main/api/inside'
import { showName } from '../../keys/key-name'
import ModalDialog from '../../ui/ModalDialog.vue'
import BlockDetail from './BlockDetail.vue'
import ByteLegend from './ByteLegend.vue'
import ChainDetail from './ChainDetail.vue'
import SkiplistDetail from './SkiplistDetail.vue'
import TableDetail from './TableDetail.vue'
import { describeBlock, describeChain, describeLoad, describeResize, describeSkiplist } from './words'

const props = defineProps<{ keyRef: KeyRef; inside: InsideOverview }>()
defineEmits<{ close: [] }>()

const introductions = {
  listpack: t(
    'Entries lie end to end. Each starts with its encoding, which can hold a small integer whole, and ends with its length, for walking backwards.',
  ),
  intset: t('The integers lie in order, all as wide as the widest that the set has ever held.'),
  quicklist: t('A doubly linked chain of listpacks. Choose a node to see its listpack.'),
  stream: t(
    'Each node is a listpack. It names the fields once, and its entries count their IDs from its base. A deleted entry is only flagged.',
  ),
  hashtable: t(
    'A name’s hash picks its home slot. If that is taken, the name goes in the next free one, and a look-up needs more probes.',
  ),
  skiplist: t(
    'A search starts at the top of the head. It follows a link if that stays short of the member, and otherwise goes down a level.',
  ),
}

/** A large sorted set has two structures over the same members. */
const prefersTable = ref(false)
const shown = computed(() => {
  const { block, chain, table, skiplist } = props.inside
  if (block) return { kind: block.kind, summary: describeBlock(block) }
  if (chain) return { kind: chain.kind, summary: describeChain(chain) }
  if (skiplist && !prefersTable.value)
    return { kind: 'skiplist' as const, summary: describeSkiplist(skiplist) }
  return { kind: 'hashtable' as const, summary: describeLoad(table!), resize: describeResize(table!) }
})
</script>

<template>
  <ModalDialog
    :title="t('Inside {name}', { name: showName(keyRef.key.subarray(0, 80)) })"
    :width="1160"
    @close="$emit('close')"
  >
    <div class="inside">
      <header>
        <p class="heading">
          <strong>{{ shown.kind }}</strong>
          <span>{{ shown.summary }}</span>
          <span v-if="shown.resize" class="muted">{{ shown.resize }}</span>
          <span class="spacer" />
          <NButton v-if="inside.skiplist" size="tiny" @click="prefersTable = !prefersTable">
            {{ prefersTable ? t('Show its skiplist') : t('Show its hash table') }}
          </NButton>
        </p>
        <p class="introduction muted">{{ introductions[shown.kind] }}</p>
      </header>
      <BlockDetail v-if="inside.block" :key-ref="keyRef" :node="null" />
      <ChainDetail v-else-if="inside.chain" :key-ref="keyRef" :chain="inside.chain" />
      <SkiplistDetail v-else-if="shown.kind === 'skiplist'" :key-ref="keyRef" :skiplist="inside.skiplist!" />
      <TableDetail v-else :key-ref="keyRef" :table="inside.table!" />
    </div>
    <template #actions>
      <ByteLegend v-if="inside.block || inside.chain" :kind="inside.block?.kind ?? 'listpack'" />
      <span class="spacer" />
      <NButton @click="$emit('close')">{{ t('Close') }}</NButton>
    </template>
  </ModalDialog>
</template>

<style scoped>
.inside {
  display: flex;
  flex: none;
  flex-direction: column;
  gap: 10px;
  height: min(600px, 100vh - 172px);
}

.heading {
  display: flex;
  align-items: baseline;
  gap: 10px;
  font-variant-numeric: tabular-nums;
}

strong {
  font-weight: 600;
}

.introduction {
  margin-top: 2px;
  font-size: 12px;
}

.legend {
  align-self: center;
}

.inside :deep(.data-grid) {
  overflow: hidden;
  border: 1px solid var(--border);
  border-radius: var(--radius);
  background: var(--surface);
}
</style>
