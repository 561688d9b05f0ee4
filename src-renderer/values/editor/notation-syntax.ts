import {
  bracketMatching,
  foldGutter,
  foldKeymap,
  foldService,
  HighlightStyle,
  StreamLanguage,
  syntaxHighlighting,
} from '@codemirror/language'
import type { EditorState, Extension } from '@codemirror/state'
import { EditorView, keymap, lineNumbers } from '@codemirror/view'
import { tags } from '@lezer/highlight'
import { t } from '../../../language'

/** JSON, and the notation that extends it for the binary formats. */
const language = StreamLanguage.define({
  token(stream) {
    if (stream.eatSpace()) return null
    if (stream.match(/^[{}[\](),:]/)) return 'punctuation'
    const isString = stream.match(/^"[^"\\]*(\\.[^"\\]*)*"?/)
    if (!isString) stream.match(/^[^\s{}[\](),:]+/)
    if (stream.match(/^\s*:/, false)) return 'propertyName'
    if (isString) return 'string'
    return stream.peek() === '(' ? 'typeName' : 'literal'
  },
})

const colours = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--accent)' },
  { tag: tags.string, color: 'var(--text)' },
  { tag: tags.literal, color: 'var(--warning)' },
  { tag: tags.typeName, color: 'var(--text-muted)', fontStyle: 'italic' },
  { tag: tags.punctuation, color: 'var(--text-muted)' },
])

/** By indentation, which needs no parse of a long value and also serves for one part of it. */
function foldFrom({ doc }: EditorState, start: number, end: number): { from: number; to: number } | null {
  const opening = doc.sliceString(start, end)
  if (!/[[{]$/.test(opening.slice(-1))) return null
  const indent = opening.search(/\S/)
  let at = end + 1
  for (const line of doc.iterLines(doc.lineAt(start).number + 1)) {
    const found = line.search(/\S/)
    if (found >= 0 && found <= indent) return at > end + 1 ? { from: end, to: at + found } : null
    at += line.length + 1
  }
  return null
}

function foldMarker(isOpen: boolean): HTMLElement {
  const className = isOpen ? 'cm-foldMarker cm-foldMarker-open' : 'cm-foldMarker'
  return Object.assign(document.createElement('span'), { className, title: isOpen ? t('Fold') : t('Unfold') })
}

export const notationSyntax: Extension = [
  language,
  syntaxHighlighting(colours),
  bracketMatching(),
  lineNumbers(),
  foldService.of(foldFrom),
  foldGutter({ markerDOM: foldMarker }),
  keymap.of(foldKeymap),
  EditorView.lineWrapping,
]
