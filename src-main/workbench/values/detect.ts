import type { CodecProblem, Format, Layer } from '../../api/values'
import { isPlainText } from './formats/datum'
import { packings } from './layers'
import { CodecError, Malformed } from './problem'
import { recognise } from './recognise'

export interface Unpacked {
  layers: Layer[]
  payload: Buffer
  /** Where it has been recognised already. */
  format?: Format
  unopened?: CodecProblem
}

const allLayers = Object.keys(packings) as Layer[]
/** With no mark to go by, bytes may unpack by chance, so what comes out must make sense. */
const unmarked = ['snappy', 'deflate', 'brotli'] as const
const shortestGuess = 12
const mostLayers = 4

/** Opens the layers that are plainly there. */
export async function detectLayers(bytes: Buffer, room = mostLayers): Promise<Unpacked> {
  const asItIs = { layers: [], payload: bytes, format: recognise(bytes) }
  if (room === 0 || asItIs.format) return asItIs

  async function through(layer: Layer): Promise<Unpacked | CodecProblem> {
    try {
      const inner = await detectLayers(await packings[layer].unpack(bytes), room - 1)
      return { ...inner, layers: [layer, ...inner.layers] }
    } catch (error) {
      if (error instanceof Malformed) return { kind: 'malformed', step: layer }
      if (error instanceof CodecError) return error.problem
      throw error
    }
  }

  const marked = allLayers.find((layer) => packings[layer].hasMark?.(bytes))
  // zlib's checksum vouches for whatever comes out.
  const sure = await through(marked ?? 'zlib')
  if ('layers' in sure) return sure
  if (marked || sure.kind !== 'malformed') return { ...asItIs, unopened: sure }

  if (bytes.length < shortestGuess) return asItIs
  for (const layer of isPlainText(bytes) ? (['base64'] as const) : unmarked) {
    const guess = await through(layer)
    if ('layers' in guess && makesSense(guess, layer)) return guess
  }
  return asItIs
}

function makesSense({ layers, payload, format, unopened }: Unpacked, guessed: Layer): boolean {
  if (format || layers.length > 1 || unopened?.kind === 'too-large') return true
  if (payload.length < shortestGuess || !isPlainText(payload)) return false
  // One in a few hundred thousand names of 16 letters is Base64 of something printable, but not of words.
  return (
    guessed !== 'base64' || /[\p{L}\d]{2}[ ,:/@][\p{L}\d/ ]{2}|\p{Script=Han}{4}/u.test(payload.toString())
  )
}
