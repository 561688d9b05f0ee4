import { isUtf8 } from 'node:buffer'

/** What the structured formats decode to. A bigint is an integer, and a number is a 64-bit float. */
export type Datum = null | boolean | bigint | number | string | Buffer | Datum[] | Pairs | Named

/** A map, with its order, its repeated keys and its keys of any type. */
export class Pairs {
  constructor(readonly entries: [Datum, Datum][]) {}
}

/** Whatever else a format has, shown as a call: `float32(1.5)`, `tag(1, 1700000000)`. */
export class Named {
  readonly parts: Datum[]

  constructor(
    readonly name: string,
    ...parts: Datum[]
  ) {
    this.parts = parts
  }
}

/** A structured format. One that is never written has no `write`. */
export interface Structure {
  read: (bytes: Buffer) => Datum
  write?: (datum: Datum) => Buffer
}

export function textOrBytes(bytes: Buffer): string | Buffer {
  return isUtf8(bytes) ? bytes.toString() : bytes
}

/** Well-formed text with no control character but line ends and tabs. */
export function isPlainText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !/[^\P{Cc}\t\n\r]/u.test(bytes.toString())
}

export function isNumeric(datum: Datum | undefined): datum is number | bigint {
  return typeof datum === 'number' || typeof datum === 'bigint'
}

export function isBetween(datum: Datum | undefined, least: bigint, most: bigint): datum is bigint {
  return typeof datum === 'bigint' && datum >= least && datum <= most
}

export function unsignedOf(bigEndian: Buffer): bigint {
  return BigInt(`0x0${bigEndian.toString('hex')}`)
}

/** With the fewest digits that name the same 32 bits: 0.1 rather than 0.10000000149011612. */
export function float32(value: number): Named {
  for (let digits = 1; digits <= 9 && value !== 0; digits++) {
    const short = Number(value.toPrecision(digits))
    if (Math.fround(short) === value) return new Named('float32', short)
  }
  return new Named('float32', value)
}

/** The number in `float32(…)`, if that is what this is and 32 bits can hold it. */
export function float32In({ name, parts: [value, extra] }: Named): number | undefined {
  if (name !== 'float32' || !isNumeric(value) || extra !== undefined) return undefined
  const rounded = Math.fround(Number(value))
  return Number.isFinite(rounded) === Number.isFinite(Number(value)) ? rounded : undefined
}
