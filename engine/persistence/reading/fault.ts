export type FaultKind = 'truncated' | 'damaged' | 'unsupported' | 'newer' | 'foreign'

/** Why reading cannot go on. The message is a clause, such as "a score is not a number". */
export class Fault extends Error {
  constructor(
    readonly kind: FaultKind,
    message: string,
  ) {
    super(message)
  }
}

export function damaged(why: string): Fault {
  return new Fault('damaged', why)
}
