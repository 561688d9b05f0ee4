import { ReplyReader, type Reply } from '../../../engine'
import type { PrintedReply } from '../../api/console'
import { quoteWord, withoutLastCharacter } from './quoting'

type Aggregate = Extract<Reply, { items: Reply[] }>

interface PrintOptions {
  mostElements: number
  mostBytes: number
  /** A report for people, such as INFO's: its string is not quoted. */
  isRaw?: boolean
  /** Characters beyond ASCII are shown, where redis-cli would escape their bytes. */
  keepsText: boolean
}

const marks = { array: ')', push: ')', set: '~', map: '#' }
const empties = { array: '(empty array)', push: '(empty push)', set: '(empty set)', map: '(empty hash)' }
const labels = { error: '(error) ', double: '(double) ', bigNumber: '(big number) ', status: '' }

/** Prints each reply in `resp` as `redis-cli --no-raw` does, cut to the limits. */
export function* printReplies(resp: Buffer, options: PrintOptions): Generator<PrintedReply> {
  const reader = new ReplyReader(resp, options.mostElements)
  for (let reply; (reply = reader.next());) {
    const printer = new Printer(options.mostBytes, options.keepsText)
    const text = options.isRaw && reply.type === 'bulk' ? printer.raw(reply.bytes) : printer.print(reply, '')
    yield { text, isError: reply.type === 'error', omitted: printer.omitted }
  }
}

class Printer {
  readonly omitted = { elements: 0, bytes: 0 }

  constructor(
    private room: number,
    private readonly keepsText: boolean,
  ) {}

  print(reply: Reply, indent: string): string {
    if ('items' in reply) return this.aggregate(reply, indent)
    if ('text' in reply) return labels[reply.type] + this.raw(Buffer.from(reply.text, 'latin1'))
    switch (reply.type) {
      case 'bulk':
        return this.cut(reply.bytes, (head) => quoteWord(head, this.keepsText))
      case 'verbatim':
        return this.raw(reply.bytes.subarray('txt:'.length))
      case 'integer':
        return `(integer) ${reply.value.toString()}`
      case 'boolean':
        return `(${String(reply.value)})`
      default:
        return '(nil)'
    }
  }

  raw(bytes: Buffer): string {
    return this.cut(bytes, (head) => head.toString().replaceAll('\r\n', '\n').replace(/\n$/, ''))
  }

  private cut(bytes: Buffer, show: (head: Buffer) => string): string {
    const fits = bytes.length <= this.room
    const head = fits ? bytes : withoutLastCharacter(bytes.subarray(0, Math.max(0, this.room)))
    this.room -= bytes.length
    this.omitted.bytes += bytes.length - head.length
    return show(head) + (head.length < bytes.length ? '…' : '')
  }

  private aggregate({ type, items, omitted = 0 }: Aggregate, indent: string): string {
    const step = type === 'map' ? 2 : 1
    const count = (items.length + omitted) / step
    if (count === 0) return empties[type]
    const width = String(count).length
    const inner = indent + ' '.repeat(width + 2)
    const lines: string[] = []
    for (let at = 0; at < items.length && this.room > 0; at += step) {
      // Indentation counts too, or a deeply nested reply would be mostly that.
      this.room -= inner.length
      let line = `${String(lines.length + 1).padStart(width)}${marks[type]} ${this.print(items[at]!, inner)}`
      if (type === 'map') {
        const value = items[at + 1]!
        line += ` => ${takesLines(value) ? `\n${inner}` : ''}${this.print(value, inner)}`
      }
      lines.push(line)
    }
    this.omitted.elements += count - lines.length
    if (lines.length < count) lines.push('…')
    return lines.join(`\n${indent}`)
  }
}

function takesLines(reply: Reply): boolean {
  if (!('items' in reply) || reply.items.length === 0) return false
  return reply.items.length > (reply.type === 'map' ? 2 : 1) || takesLines(reply.items.at(-1)!)
}
