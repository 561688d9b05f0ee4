<script setup lang="ts">
import { MapPinOff } from '@lucide/vue'
import { NButton } from 'naive-ui'
import { computed, ref, watch } from 'vue'
import { t } from '../../../language'
import { call } from '../../api/client'
import EmptyState from '../../ui/EmptyState.vue'
import { useEditor } from '../shared/editor'
import { useReading } from '../shared/reading'
import ReadingCover from '../shared/ReadingCover.vue'
import GeoEditor from './GeoEditor.vue'

const editor = useEditor()
const survey = useReading(() => call('geo.survey', editor.key))

/** Once the map is shown, it stays for as long as the scores are valid. */
const isWanted = ref(false)
const isLikely = computed(
  () => survey.value?.verdict === 'positions' || survey.value?.verdict === 'timestamps',
)
watch(isLikely, () => (isWanted.value = true), { once: true, flush: 'sync' })
</script>

<template>
  <ReadingCover v-if="!survey.value" :failure="survey.failure" />
  <EmptyState
    v-else-if="survey.value.verdict === 'invalid'"
    :icon="MapPinOff"
    :title="t('These scores are not positions')"
  >
    {{
      t(
        'GEOADD keeps each position as a whole number of 52 bits. This set has the score {score}, which is not one.',
        {
          score: survey.value.score,
        },
      )
    }}
  </EmptyState>
  <EmptyState v-else-if="!isWanted" :icon="MapPinOff" :title="t('These scores do not look like positions')">
    {{
      t('They are as small as counts or times. Read as geohashes, they all lie in one corner of Antarctica.')
    }}
    <template #actions>
      <NButton size="small" @click="isWanted = true">{{ t('Show the map anyway') }}</NButton>
    </template>
  </EmptyState>
  <GeoEditor v-else :extent="survey.value.bounds" />
</template>
