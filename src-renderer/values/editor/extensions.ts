import { history, historyKeymap, insertNewline, standardKeymap } from '@codemirror/commands'
import { search, searchKeymap } from '@codemirror/search'
import { EditorState, type Extension } from '@codemirror/state'
import {
  Decoration,
  EditorView,
  highlightSpecialChars,
  keymap,
  lineNumbers,
  MatchDecorator,
  placeholder,
  ViewPlugin,
} from '@codemirror/view'
import { t } from '../../../language'
import { hexSyntax } from './hex-syntax'
import { notationSyntax } from './notation-syntax'
import { theme } from './theme'

export type Syntax = 'text' | 'hex' | 'notation'

interface Options {
  label: string
  syntax: Syntax
  readonly?: boolean
  offset?: number
}

const phrases = EditorState.phrases.of({
  Find: t('Find'),
  Replace: t('Replace'),
  next: t('Next'),
  previous: t('Previous'),
  'match case': t('Match case'),
  regexp: t('Regex'),
  replace: t('Replace'),
  'replace all': t('Replace all'),
  close: t('Close'),
  'current match': t('Current match'),
  'on line': t('on line'),
  'replaced match on line $': t('Replaced the match on line $'),
  'replaced $ matches': t('Replaced $ matches'),
  'Go to line': t('Go to line'),
  go: t('Go'),
  'Control character': t('Control character'),
  'Folded lines': t('Folded lines'),
  'Unfolded lines': t('Unfolded lines'),
  'folded code': t('Folded lines'),
  unfold: t('Unfold'),
  to: t('to'),
})

const escapes = new MatchDecorator({
  regexp: /(\\x[0-9a-f]{2})+/gi,
  decoration: Decoration.mark({ class: 'cm-escape' }),
})

const textSyntax: Extension = [
  lineNumbers(),
  EditorView.lineWrapping,
  // Plain text gets no indentation that was not typed.
  keymap.of([{ key: 'Enter', run: insertNewline, shift: insertNewline }]),
  ViewPlugin.define(
    (view) => ({
      marks: escapes.createDeco(view),
      update(update) {
        this.marks = escapes.updateDeco(update, this.marks)
      },
    }),
    { decorations: ({ marks }) => marks },
  ),
]

export function extensionsFor({ label, syntax, readonly = false, offset = 0 }: Options): Extension {
  return [
    syntax === 'hex' ? hexSyntax(offset) : syntax === 'text' ? textSyntax : notationSyntax,
    theme,
    phrases,
    history(),
    // Otherwise a backslash in the search would start an escape of its own.
    search({ top: true, literal: true }),
    highlightSpecialChars({ addSpecialChars: /[\u200c\u202a-\u202c\u2060-\u2064\u2068]/ }),
    placeholder(t('Empty')),
    keymap.of([...standardKeymap, ...historyKeymap, ...searchKeymap]),
    EditorState.readOnly.of(readonly),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ]
}
