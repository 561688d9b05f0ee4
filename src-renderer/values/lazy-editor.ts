import { defineAsyncComponent } from 'vue'

/** CodeMirror is loaded with the first value that is opened. */
export const CodeEditor = defineAsyncComponent(() => import('./editor/CodeEditor.vue'))
