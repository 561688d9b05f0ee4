import { pairsOf } from '../../editors/items'
import { readAll, type ByteReader } from '../byte-reader'
import { expectWellFormed } from '../problem'
import { Named, Pairs, type Datum, type Structure } from './datum'
import { decimal, line, literals } from './pickle-literals'

/** Follows the opcodes and calls nothing: where Python would import or call, the name is shown. */
export const pickle: Structure = {
  read: (bytes) => readAll(bytes, (reader) => new Unpickler(reader).run()),
}

class Unpickler {
  private stack: Datum[] = []
  private readonly belowMarks: Datum[][] = []
  private readonly memo = new Map<bigint, Datum>()

  constructor(private readonly reader: ByteReader) {}

  run(): Datum {
    for (let opcode; (opcode = String.fromCharCode(this.reader.byte())) !== '.';) {
      const literal = literals[opcode]
      const made = literal ? literal(this.reader) : this.make(opcode)
      if (made === undefined) this.apply(opcode)
      else this.stack.push(made)
    }
    expectWellFormed(this.stack.length === 1 && this.belowMarks.length === 0)
    return this.top
  }

  /** The opcodes that make a value of others. */
  private make(opcode: string): Datum | undefined {
    switch (opcode) {
      case '2':
        return this.top
      case 'g':
      case 'h':
      case 'j': {
        const remembered = this.memo.get(this.memoIndex('ghj'.indexOf(opcode)))
        expectWellFormed(remembered !== undefined)
        return remembered
      }
      case 'l':
        return this.popToMark()
      case 'd':
        return new Pairs(entriesOf(this.popToMark()))
      case 't':
        return new Named('tuple', this.popToMark())
      case '\x85':
      case '\x86':
      case '\x87':
        return new Named('tuple', this.pop(opcode.charCodeAt(0) - 0x84))
      case '\x91':
        return new Named('frozenset', this.popToMark())
      case '\x93': {
        const [module, name] = this.pop(2)
        expectWellFormed(typeof module === 'string' && typeof name === 'string')
        return new Named('global', `${module}.${name}`)
      }
      case 'R':
      case '\x81':
        return objectOf(this.pop(2))
      case '\x92':
        return objectOf(this.pop(3))
      case 'i':
        return objectOf([literals.c!(this.reader), this.popToMark()])
      case 'o': {
        const [type = null, ...parts] = this.popToMark()
        return objectOf([type, parts])
      }
      case 'Q':
        return new Named('persistent', ...this.pop(1))
      default:
        return undefined
    }
  }

  /** The opcodes that leave no new value. */
  private apply(opcode: string): unknown {
    switch (opcode) {
      case '\x80':
        return expectWellFormed(this.reader.byte() <= 5)
      case '\x95':
        return this.reader.take(8)
      case '(':
        this.belowMarks.push(this.stack)
        return (this.stack = [])
      case '0':
        return this.stack.length > 0 ? this.pop(1) : this.popToMark()
      case '1':
        return this.popToMark()
      case 'p':
      case 'q':
      case 'r':
        return this.memo.set(this.memoIndex('pqr'.indexOf(opcode)), this.top)
      case '\x94':
        return this.memo.set(BigInt(this.memo.size), this.top)
      case 'a':
        return this.append(this.pop(1))
      case 'e':
      case '\x90':
        return this.append(this.popToMark())
      case 's':
        return this.assign(this.pop(2))
      case 'u':
        return this.assign(this.popToMark())
      default: {
        expectWellFormed(opcode === 'b')
        const state = this.pop(1)
        expectWellFormed(this.top instanceof Named)
        return this.top.parts.push(...state)
      }
    }
  }

  private get top(): Datum {
    expectWellFormed(this.stack.length > 0)
    return this.stack.at(-1) as Datum
  }

  private pop(count: number): Datum[] {
    expectWellFormed(this.stack.length >= count)
    return this.stack.splice(-count)
  }

  private popToMark(): Datum[] {
    const [above, below] = [this.stack, this.belowMarks.pop()]
    expectWellFormed(below)
    this.stack = below
    return above
  }

  /** As a line of text, one byte or four. */
  private memoIndex(form: number): bigint {
    return form === 0 ? decimal(line(this.reader)) : this.reader.littleEndian(form === 1 ? 1 : 4)
  }

  private append(items: Datum[]): void {
    const list = this.contents(Array.isArray, [] as Datum[])
    for (const item of items) list.push(item)
  }

  private assign(flat: Datum[]): void {
    const { entries } = this.contents((datum) => datum instanceof Pairs, new Pairs([]))
    for (const entry of entriesOf(flat)) entries.push(entry)
  }

  /** The container on top. An object that is one, such as an OrderedDict, keeps its items as its last part. */
  private contents<Container extends Datum>(fits: (datum: unknown) => boolean, empty: Container): Container {
    const { top } = this
    if (fits(top)) return top as Container
    expectWellFormed(top instanceof Named)
    if (!fits(top.parts.at(-1))) top.parts.push(empty)
    return top.parts.at(-1) as Container
  }
}

function entriesOf(flat: Datum[]): [Datum, Datum][] {
  expectWellFormed(flat.length % 2 === 0)
  return pairsOf(flat)
}

function objectOf([type = null, ...parts]: Datum[]): Named {
  const name = type instanceof Named && type.name === 'global' ? type.parts[0]! : type
  const isEmptyTuple = (part: Datum): boolean =>
    part instanceof Named && part.name === 'tuple' && (part.parts[0] as Datum[]).length === 0
  return new Named('object', name, ...parts.filter((part) => !isEmptyTuple(part)))
}
