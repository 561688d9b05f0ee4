/** A longer value is shown a part at a time, and so is not decoded. */
export const largestWhole = 4 << 20
/** What a layer may unpack to. */
export const largestPayload = 8 << 20
export const deepestNesting = 200
/** In characters. A pickle can name one object many times, so its text is not bounded by its size. */
export const longestNotation = 16 << 20
