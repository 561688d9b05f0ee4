<script setup lang="ts">
import { computed, nextTick, ref, useId, useTemplateRef, watch } from 'vue'
import { t } from '../../language'
import type { DatabaseRef } from '../../src-main/api/common'
import type { Completion } from '../../src-main/api/console'
import CompletionList from './CompletionList.vue'
import { HistoryWalk } from './history'
import { Suggester } from './suggestions'

const props = defineProps<{ database: DatabaseRef; history: string[] }>()
const text = defineModel<string>({ required: true })
const emit = defineEmits<{ submit: []; escape: [] }>()

const id = useId()
const field = useTemplateRef('field')
const walk = new HistoryWalk()
const suggester = new Suggester()
const { state: suggested } = suggester
const isListWanted = ref(false)
/** Null until the arrows have moved in the list. Until then, Enter runs the text as it is. */
const chosen = ref<number | null>(null)
/** After Escape, Tab moves the focus on. */
let tabLeaves = false

const completions = computed(() => {
  const { completions, text: asked, from } = suggested
  const isComplete = completions.length === 1 && completions[0]!.text.length === asked.length - from
  return isListWanted.value && !isComplete ? completions : []
})
const hint = computed(() =>
  suggested.hint && suggested.text === text.value ? (/\s$/.test(text.value) ? '' : ' ') + suggested.hint : '',
)

function suggest(withList: boolean): Promise<boolean> {
  isListWanted.value = withList
  chosen.value = null
  return suggester.update(props.database, beforeCaret(), withList)
}

function beforeCaret(): string {
  return field.value!.value.slice(0, field.value!.selectionStart)
}

function onInput(event: Event): void {
  const isTyped = (event as InputEvent).inputType !== 'insertFromPaste'
  text.value = field.value!.value
  tabLeaves = false
  walk.end()
  void suggest(isTyped && /\S$/.test(beforeCaret()))
}

async function replace(next: string, caret = next.length): Promise<void> {
  text.value = next
  await nextTick()
  field.value!.setSelectionRange(caret, caret)
  await suggest(false)
}

async function accept(completion: Completion): Promise<void> {
  if (suggested.text !== beforeCaret()) return
  const head = `${suggested.text.slice(0, suggested.from)}${completion.text} `
  await replace(head + text.value.slice(suggested.text.length).replace(/^\S* ?/, ''), head.length)
}

/** Takes the first completion of a word that has been begun, and otherwise lists what may come. */
async function complete(): Promise<void> {
  const wasListed = completions.value.length > 0 && suggested.text === beforeCaret()
  if (!wasListed && !(await suggest(true))) return
  const completion = suggested.completions[chosen.value ?? 0]
  const isBegun = suggested.from < suggested.text.length
  if (completion && (wasListed || isBegun || suggested.completions.length === 1)) await accept(completion)
}

/** Returns whether the key was used. Inside a script of several lines, the arrows move the caret. */
function onArrow(step: 1 | -1): boolean {
  const { length } = completions.value
  if (length > 0) {
    chosen.value = ((chosen.value ?? 0) + step + length) % length
    return true
  }
  const beyond = step < 0 ? beforeCaret() : text.value.slice(field.value!.selectionEnd)
  const isJustRecalled = walk.isUnderWay && beforeCaret() === text.value
  if (beyond.includes('\n') && !isJustRecalled) return false
  const recalled = walk.step(props.history, step < 0 ? 'older' : 'newer', text.value)
  if (recalled !== undefined) void replace(recalled)
  return true
}

function onEnter(): void {
  const completion = chosen.value === null ? undefined : completions.value[chosen.value]
  if (completion) return void accept(completion)
  isListWanted.value = false
  walk.end()
  emit('submit')
}

function onKeydown(event: KeyboardEvent): void {
  const { key } = event
  if (event.isComposing || event.shiftKey || event.ctrlKey || event.metaKey || event.altKey) return
  if (key === 'Enter') onEnter()
  else if (key === 'Tab' && text.value !== '' && !tabLeaves) void complete()
  else if (key === 'ArrowUp' || key === 'ArrowDown') {
    if (!onArrow(key === 'ArrowUp' ? -1 : 1)) return
  } else {
    if (key === 'Escape' && completions.value.length === 0) emit('escape')
    if (key === 'Escape') tabLeaves = true
    if (/^(Escape|Arrow|Home|End)/.test(key)) isListWanted.value = false
    return
  }
  event.preventDefault()
}

watch(text, (now) => now === '' && suggester.update(props.database, '', false))

defineExpose({ focus: () => field.value?.focus() })
</script>

<template>
  <div class="command-input data">
    <CompletionList
      v-if="completions.length > 0"
      :id="`${id}-list`"
      :completions="completions"
      :active="chosen ?? 0"
      @choose="accept"
    />
    <div class="scroller">
      <div class="sheet">
        <!-- The same text, unseen, gives the field its height and the hint its place. -->
        <div class="mirror">
          <span class="unseen">{{ text }}&#8203;</span
          ><span :id="`${id}-hint`" class="muted" role="note">{{ hint }}</span>
        </div>
        <textarea
          ref="field"
          :value="text"
          rows="1"
          spellcheck="false"
          autocapitalize="off"
          :placeholder="t('Type a command')"
          :aria-label="t('Command')"
          aria-autocomplete="list"
          :aria-describedby="`${id}-hint`"
          :aria-controls="completions.length > 0 ? `${id}-list` : undefined"
          :aria-activedescendant="completions.length > 0 ? `${id}-list-${chosen ?? 0}` : undefined"
          @input="onInput"
          @keydown="onKeydown"
          @pointerdown="isListWanted = false"
          @blur="isListWanted = false"
        />
      </div>
    </div>
  </div>
</template>

<style scoped>
.command-input {
  position: relative;
  flex: 1;
  min-width: 0;
}

.scroller {
  max-height: 108px;
  overflow: hidden auto;
}

.sheet {
  position: relative;
}

.mirror,
textarea {
  line-height: 18px;
  overflow-wrap: anywhere;
  white-space: pre-wrap;
}

.unseen {
  visibility: hidden;
}

textarea {
  position: absolute;
  inset: 0;
  width: 100%;
  padding: 0;
  overflow: hidden;
  border: 0;
  outline: none;
  background: none;
  color: inherit;
  resize: none;
}

textarea::placeholder {
  color: var(--text-muted);
}
</style>
