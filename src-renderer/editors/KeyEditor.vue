<script setup lang="ts">
import type { Component } from 'vue'
import type { KeyRef, ShownType } from '../../src-main/api/common'
import HashEditor from './hash/HashEditor.vue'
import ListEditor from './list/ListEditor.vue'
import OpaqueView from './opaque/OpaqueView.vue'
import SetEditor from './set/SetEditor.vue'
import { identityOfKey } from './shared/editor'
import EditorHost from './shared/EditorHost.vue'
import StreamEditor from './stream/StreamEditor.vue'
import ViewSwitch from './views/ViewSwitch.vue'

/** `revision` goes up whenever the editor should reload. */
defineProps<{ keyRef: KeyRef; type: ShownType; revision: number }>()

const editors: Partial<Record<ShownType, Component>> = {
  list: ListEditor,
  set: SetEditor,
  hash: HashEditor,
  stream: StreamEditor,
}
</script>

<template>
  <!-- Nothing typed for one key can outlive it and be saved to another. -->
  <EditorHost :key="`${type} ${identityOfKey(keyRef)}`" :key-ref="keyRef" :revision="revision">
    <ViewSwitch v-if="type === 'string' || type === 'zset'" :type="type" />
    <component :is="editors[type] ?? OpaqueView" v-else />
  </EditorHost>
</template>
