<script setup lang="ts">
import { X } from '@lucide/vue'
import { NInput } from 'naive-ui'
import { computed } from 'vue'
import { t } from '../../language'
import type { SecretName } from '../../src-main/api/connections'
import IconButton from '../ui/IconButton.vue'
import type { ConnectionForm } from './connection-form'
import PemField from './PemField.vue'
import { secretLabels } from './secret-labels'

/** A row of a form. A secret that was given before is only named, since the window never gets it back. */
const { name } = defineProps<{ name: SecretName }>()
const typed = defineModel<string | undefined>()
const origin = defineModel<ConnectionForm['origins'][SecretName]>('origin')

const originLabels = {
  saved: t('Saved'),
  held: t('As entered before'),
  asked: t('Asked for each time'),
  url: t('From the URL'),
}
const label = computed(() => secretLabels[name])
const standIn = computed(() => origin.value && originLabels[origin.value])
</script>

<template>
  <div>
    <span>{{ label }}</span>
    <PemField
      v-if="name === 'tlsKey' || name === 'sshKey'"
      v-model="typed"
      holds="key"
      :label="label"
      :stand-in="standIn"
      @clear="origin = undefined"
    />
    <NInput
      v-else
      type="password"
      :value="typed ?? ''"
      :placeholder="standIn ?? ''"
      :input-props="{ 'aria-label': label, autocomplete: 'new-password' }"
      @update:value="typed = $event"
    >
      <template v-if="standIn && !typed" #suffix>
        <IconButton small :icon="X" :label="t('Remove')" @click="origin = undefined" />
      </template>
    </NInput>
  </div>
</template>
