<script setup lang="ts">
import { History } from '@lucide/vue'
import { t } from '../../language'
import IconButton from '../ui/IconButton.vue'
import { useHistory } from './history'

const history = useHistory()
</script>

<template>
  <IconButton :icon="History" :label="t('History of this key')" @click="history.showOpenKey" />
</template>
