<script setup lang="ts">
import { openSearchPanel } from '@codemirror/search'
import { EditorState, Transaction } from '@codemirror/state'
import { EditorView } from '@codemirror/view'
import { onBeforeUnmount, onMounted, useTemplateRef, watch } from 'vue'
import { extensionsFor, type Syntax } from './extensions'

const props = defineProps<{
  modelValue: string
  label: string
  syntax: Syntax
  /** Names what the text is of. Under another name, undo and the cursor start afresh. */
  document: string
  readonly?: boolean
  autofocus?: boolean
  /** Of the first byte, for hex. */
  offset?: number
}>()
const emit = defineEmits<{ 'update:modelValue': [text: string] }>()

const host = useTemplateRef('host')
let view: EditorView
let held = ''

const reportEdits = EditorView.updateListener.of(({ changes, docChanged }) => {
  if (!docChanged) return
  // Joining every line anew would slow the typing in a long value.
  let [text, end] = ['', 0]
  changes.iterChanges((from, to, _from, _to, inserted) => {
    text += held.slice(end, from) + inserted.toString()
    end = to
  })
  emit('update:modelValue', (held = text + held.slice(end)))
})

function freshState(): EditorState {
  held = props.modelValue
  return EditorState.create({ doc: held, extensions: [extensionsFor(props), reportEdits] })
}

/** Replaces only what differs, so that the cursor, the folds and the scroll position outlast an app's write. */
function follow(text: string): void {
  const shorter = Math.min(held.length, text.length)
  let [head, tail] = [0, 0]
  while (head < shorter && held.charCodeAt(head) === text.charCodeAt(head)) head++
  while (head + tail < shorter && held.at(-1 - tail) === text.at(-1 - tail)) tail++
  view.dispatch({
    changes: { from: head, to: held.length - tail, insert: text.slice(head, text.length - tail) },
    annotations: Transaction.addToHistory.of(false),
  })
}

onMounted(() => {
  view = new EditorView({ parent: host.value!, state: freshState() })
  if (props.autofocus) view.focus()
})
onBeforeUnmount(() => view.destroy())

watch(
  [() => `${props.document} ${props.syntax} ${props.readonly}`, () => props.modelValue],
  ([kind, text], [formerKind]) => {
    if (kind !== formerKind) view.setState(freshState())
    else if (text !== held) follow(text)
  },
)

defineExpose({
  find: () => openSearchPanel(view),
  pointAt(at: number) {
    view.dispatch({ selection: { anchor: Math.min(at, held.length) }, scrollIntoView: true })
    view.focus()
  },
})

/** An Escape that closed the search must not close a dialog too. */
function keepHandled(event: KeyboardEvent): void {
  if (event.defaultPrevented) event.stopPropagation()
}
</script>

<template>
  <div ref="host" class="code-editor" :class="syntax" @keydown="keepHandled" />
</template>

<style scoped>
.code-editor {
  flex: 1;
  min-height: 0;
  overflow: hidden;
  container-type: inline-size;
}

/* So that sixteen bytes and their characters fit the smallest window. */
@container (width < 550px) {
  .hex :deep(.cm-scroller) {
    font-size: 10.5px;
  }
}
</style>
