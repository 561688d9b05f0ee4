import type { Extension } from '@codemirror/state'
import { Decoration, EditorView, lineNumbers, WidgetType, type DecorationSet } from '@codemirror/view'

/** Two digits, and a space or a line end. */
const charactersPerByte = 3
const lineWidth = 16 * charactersPerByte

/** A line's bytes as ASCII, in a column beside it. */
class Characters extends WidgetType {
  constructor(private readonly digits: string) {
    super()
  }

  override eq(other: Characters): boolean {
    return other.digits === this.digits
  }

  toDOM(): HTMLElement {
    const bytes = this.digits.match(/[0-9a-f]{2}/gi)?.map((pair) => parseInt(pair, 16)) ?? []
    const column = Object.assign(document.createElement('span'), { className: 'cm-characters' })
    // As generated content, it stays out of what is selected, copied and read aloud.
    column.dataset.text = String.fromCharCode(
      ...bytes.map((byte) => (byte >= 0x20 && byte < 0x7f ? byte : 0xb7)),
    )
    column.ariaHidden = 'true'
    column.style.marginLeft = `${Math.max(0, lineWidth - this.digits.length) + 1}ch`
    return column
  }
}

function charactersOnScreen({ viewport, state: { doc } }: EditorView): DecorationSet {
  const columns = []
  for (let number = doc.lineAt(viewport.from).number; number <= doc.lineAt(viewport.to).number; number++) {
    const { text, to } = doc.line(number)
    if (text === '' || text.length > 2 * lineWidth) continue
    columns.push(Decoration.widget({ widget: new Characters(text), side: 1 }).range(to))
  }
  return Decoration.set(columns)
}

export function hexSyntax(firstOffset: number): Extension {
  return [
    lineNumbers({
      // The gutter also asks about a line past the end, to know its width.
      formatNumber(number, { doc }) {
        const { from } = doc.line(Math.min(number, doc.lines))
        return (firstOffset + Math.round(from / charactersPerByte)).toString(16).padStart(4, '0')
      },
    }),
    EditorView.decorations.of(charactersOnScreen),
  ]
}
