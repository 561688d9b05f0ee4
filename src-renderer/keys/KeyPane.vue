<script setup lang="ts">
import { useWorkspace } from '../shell/workspace'

const workspace = useWorkspace()
</script>

<template>
  <div class="toolbar">db{{ workspace.database.db }}</div>
</template>
