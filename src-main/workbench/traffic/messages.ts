import { Bytes, matchesGlob, type SeenMessage } from '../../../engine'
import { t } from '../../../language'
import type { Excerpt } from '../../api/common'
import type { MessageRow } from '../../api/traffic'
import type { Source } from '../../sources/source'
import { wrapBytes } from '../keys/wrap-bytes'
import { Refusal } from '../refusal'
import type { Feed, Kept } from './recording'
import { containingAll } from './text-filter'

const longestChannel = 1024
const longestMessage = 8192

/** The two texts hold one byte per character, and no more than the limits. */
export interface KeptMessage extends Kept, Pick<SeenMessage, 'isSharded' | 'receivers'> {
  channel: string
  channelLength: number
  message: string
  messageLength: number
}

export function messageFeed(source: Source): Feed<KeptMessage> {
  const { messages } = source
  if (!messages) throw new Refusal('invalid', t('This source has no messages to watch.'))
  return {
    capacity: 5000,
    listen: (hear, nextId) => messages.subscribe((seen) => hear(keep(seen, nextId()))),
  }
}

export function messageFilter(terms: Uint8Array[], channels: Uint8Array[]): (kept: KeptMessage) => boolean {
  const holdsTerms = containingAll(terms)
  const patterns = channels.map(wrapBytes)
  const isWatched = (name: Bytes): boolean =>
    patterns.some((each) => each.equals(name) || matchesGlob(each, name))
  return ({ channel, message }) =>
    (patterns.length === 0 || isWatched(Bytes.of(channel))) && holdsTerms([channel, message])
}

export function messageRow(kept: KeptMessage, longest = Infinity): MessageRow {
  const { channel, channelLength, message, messageLength, ...rest } = kept
  const excerpt = (text: string, length: number): Excerpt => ({
    head: Buffer.from(text.slice(0, longest), 'latin1'),
    length,
  })
  return { ...rest, channel: excerpt(channel, channelLength), message: excerpt(message, messageLength) }
}

function keep({ channel, message, isSharded, receivers }: SeenMessage, id: number): KeptMessage {
  return {
    id,
    time: Date.now(),
    channel: channel.excerpt(longestChannel),
    channelLength: channel.length,
    message: message.excerpt(longestMessage),
    messageLength: message.length,
    isSharded,
    receivers,
  }
}
