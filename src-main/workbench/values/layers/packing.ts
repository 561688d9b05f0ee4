/** One layer around a value. */
export interface Packing {
  /** How its bytes begin, where the format says. */
  hasMark?(bytes: Buffer): boolean
  unpack(bytes: Buffer): Buffer | Promise<Buffer>
  /** `former` is what this layer was before the edit. */
  pack(payload: Buffer, former: Buffer): Buffer | Promise<Buffer>
}

export function startsWith(bytes: Buffer, latin1: string): boolean {
  return bytes.toString('latin1', 0, latin1.length) === latin1
}
