import { isUtf8 } from 'node:buffer'
import type { Bytes } from '../../base/bytes'

const NAMES_SHOWN = 5
const NAME_BYTES_SHOWN = 80
/** A file can name any number of modules. */
const MOST_NOTICES = 40
const OVERFLOW = 'Also left out or corrected'

/** A key's or a library's name, as a message shows it. */
export function quoteName(name: Bytes): string {
  const shown = name.view().subarray(0, NAME_BYTES_SHOWN)
  const quoted = JSON.stringify(shown.toString(isUtf8(shown) ? 'utf8' : 'latin1'))
  return shown.length < name.length ? `${quoted}…` : quoted
}

/** What the user should know about a file that was read: one sentence for each kind of thing. */
export class Notices {
  private readonly kinds = new Map<string, { count: number; names: string[] }>()

  get sentences(): string[] {
    return [...this.kinds].map(([what, { count, names }]) => {
      const more = count > names.length ? ` and ${(count - names.length).toLocaleString('en')} more` : ''
      return `${what}: ${names.join(', ')}${more}.`
    })
  }

  add(what: string, name: string): void {
    if (this.kinds.size >= MOST_NOTICES && !this.kinds.has(what)) what = OVERFLOW
    const kind = this.kinds.get(what) ?? { count: 0, names: [] }
    this.kinds.set(what, kind)
    if (kind.names.includes(name)) return
    if (kind.count++ < NAMES_SHOWN) kind.names.push(name)
  }
}
