import type { Coded, Decoded, Decoding, Encoding, Format, Layer } from '../../api/values'
import { detectLayers, type Unpacked } from './detect'
import { views } from './formats'
import { packings } from './layers'
import { largestPayload } from './limits'
import { attempt, CodecError, Malformed, tooLarge } from './problem'
import { plainFormatOf, recognise } from './recognise'

export const codecs = {
  decode: (request: Decoding) => answering(decode(request)),
  encode: (request: Encoding) => answering(encode(request)),
}

async function decode(request: Decoding): Promise<Decoded> {
  const { bytes, format: wanted, isPart } = request
  const layers = isPart ? [] : request.layers
  const unpacked: Unpacked = layers
    ? { layers, payload: (await peel(bytes, layers)).at(-1)! }
    : await detectLayers(Buffer.from(bytes))
  const { payload } = unpacked
  const showAs = async (format: Format): Promise<Decoded> => {
    const text = await during(format, () => views[format].show(payload))
    const { layers, unopened } = unpacked
    return {
      layers,
      format,
      text,
      payloadLength: payload.length,
      lock: lockOf(format, text, payload),
      unopened,
    }
  }
  if (isPart) return showAs(wanted === 'text' || wanted === 'hex' ? wanted : plainFormatOf(payload))
  if (wanted) return showAs(wanted)
  const answer = await answering(
    showAs((layers ? recognise(payload) : unpacked.format) ?? plainFormatOf(payload)),
  )
  return 'value' in answer
    ? answer.value
    : { ...(await showAs(plainFormatOf(payload))), unopened: answer.problem }
}

/** The proof that saving loses nothing: the text, unedited, is written back to the same bytes. */
function lockOf(format: Format, text: string, payload: Buffer): Decoded['lock'] {
  const { write, isAlwaysExact } = views[format]
  if (!write) return 'format'
  return isAlwaysExact || attempt(() => write(text, payload))?.equals(payload) ? null : 'inexact'
}

async function encode({ bytes, layers, format, text }: Encoding): Promise<Uint8Array> {
  const stages = await peel(bytes, layers)
  const former = stages.at(-1)!
  const { write } = views[format]
  if (!write) throw new CodecError({ kind: 'malformed', step: format })
  let packed = write(text, former)
  // Another compressor would pack the same payload into other bytes.
  if (packed.equals(former)) return bytes
  for (const [nth, layer] of [...layers.entries()].reverse()) {
    if (packed.length > largestPayload) throw tooLarge()
    packed = await packings[layer].pack(packed, stages[nth]!)
  }
  // A copy, since a thread is sent all of the memory behind a view.
  return new Uint8Array(packed)
}

/** The bytes as they are, and then inside each layer. */
async function peel(bytes: Uint8Array, layers: Layer[]): Promise<Buffer[]> {
  const stages: Buffer[] = [Buffer.from(bytes)]
  for (const layer of layers) stages.push(await during(layer, () => packings[layer].unpack(stages.at(-1)!)))
  return stages
}

async function during<Value>(step: Layer | Format, work: () => Value | Promise<Value>): Promise<Value> {
  try {
    return await work()
  } catch (error) {
    throw error instanceof Malformed ? new CodecError({ kind: 'malformed', step }) : error
  }
}

async function answering<Value>(work: Promise<Value>): Promise<Coded<Value>> {
  try {
    return { value: await work }
  } catch (error) {
    if (error instanceof CodecError) return { problem: error.problem }
    throw error
  }
}
