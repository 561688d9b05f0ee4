// A cell is the record of one key: its name, and these header words.

/** From the low bits up: the type (4 bits), its form (4 bits), and the last access (24 bits). */
export const META_WORD = 1
/** The cell's position in its database's deadline queue. */
export const DEADLINE_WORD = 2
/** The value's own word: a block, the number of a root object, or part of a short string. */
export const PAYLOAD_WORD = 3
export const CELL_WORDS = 4

export const TYPE_MASK = 0x0f
export const FORM_SHIFT = 4
export const FORM_MASK = 0xf0
export const ACCESS_SHIFT = 8

export const TYPE_TAGS = { string: 0, list: 1, set: 2, zset: 3, hash: 4, stream: 5, opaque: 6 } as const
export type TypeName = keyof typeof TYPE_TAGS
