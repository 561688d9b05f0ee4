import { EditorView } from '@codemirror/view'

const control = {
  height: '24px',
  margin: '0',
  padding: '0 8px',
  border: '1px solid var(--border-strong)',
  borderRadius: 'var(--radius)',
  background: 'var(--surface)',
  color: 'inherit',
  font: 'inherit',
}

/** Every colour is one of the window's variables, so one theme serves light and dark. */
export const theme = EditorView.theme({
  '&': { height: '100%', background: 'var(--surface)', color: 'var(--text)' },
  '&.cm-focused, .cm-content:focus-visible': { outline: 'none' },
  '&.cm-focused .cm-gutters': { borderRightColor: 'var(--accent)' },
  '.cm-scroller': { font: '12px/18px var(--font-data)', fontVariantLigatures: 'none' },
  '.cm-content': { padding: '8px 0', caretColor: 'var(--text)' },
  '.cm-line': { padding: '0 12px 0 10px' },
  '.cm-placeholder': { color: 'var(--text-faint)' },
  '.cm-escape, .cm-specialChar': { color: 'var(--warning)' },
  '.cm-characters::after': { content: 'attr(data-text)', color: 'var(--text-muted)' },
  '&.cm-focused .cm-matchingBracket': { background: 'var(--accent-soft)' },
  '&.cm-focused .cm-nonmatchingBracket': { background: 'var(--warning-soft)' },

  '.cm-gutters': {
    borderRight: '1px solid var(--border)',
    background: 'var(--panel)',
    color: 'var(--text-faint)',
  },
  '.cm-lineNumbers .cm-gutterElement': { minWidth: '32px', padding: '0 6px 0 10px' },
  '.cm-foldGutter .cm-gutterElement': { width: '14px', cursor: 'pointer' },
  '.cm-foldGutter .cm-foldMarker': {
    display: 'block',
    width: '5px',
    height: '5px',
    margin: '6px 0 0 2px',
    padding: '0',
    border: 'solid currentColor',
    borderWidth: '0 1px 1px 0',
    transform: 'rotate(-45deg)',
  },
  '.cm-foldGutter .cm-foldMarker-open': { transform: 'rotate(45deg)' },
  '.cm-foldPlaceholder': {
    padding: '0 5px',
    border: '0',
    background: 'var(--hover)',
    color: 'var(--text-muted)',
  },

  '.cm-searchMatch': { background: 'var(--flash)' },
  '.cm-searchMatch span': { color: 'var(--text)' },
  '.cm-searchMatch-selected': { outline: '1px solid var(--warning)' },
  '.cm-panels': { zIndex: '1', borderColor: 'var(--border)', background: 'var(--panel)', color: 'inherit' },
  '.cm-textfield': { ...control, width: '140px', fontFamily: 'var(--font-data)' },
  '.cm-button, .cm-button:active': { ...control, cursor: 'pointer' },
  '.cm-panel.cm-search': {
    padding: '6px 30px 2px 10px',
    fontSize: '12px',
    '& input, & button, & label': { margin: '0 4px 4px 0', fontSize: 'inherit', verticalAlign: 'middle' },
    '& label': {
      display: 'inline-flex',
      alignItems: 'center',
      paddingLeft: '4px',
      color: 'var(--text-muted)',
    },
    '& input[type=checkbox]': { margin: '0 4px 0 0', accentColor: 'var(--accent)' },
    '& [name=select], & label:has([name=word])': { display: 'none' },
    '& [name=close]': {
      top: '6px',
      width: '24px',
      height: '24px',
      color: 'var(--text-muted)',
      fontSize: '16px',
      cursor: 'pointer',
    },
  },
})
