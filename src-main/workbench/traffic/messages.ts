import { matchesGlob, type Bytes, type SeenMessage } from '../../../engine'
import { t } from '../../../language'
import type { Excerpt } from '../../api/common'
import type { MessageRow } from '../../api/traffic'
import type { Source } from '../../sources/source'
import { wrapBytes } from '../keys/wrap-bytes'
import { Refusal } from '../refusal'
import type { Copier } from './copier'
import type { Feed } from './recording'
import { holds } from './text-filter'

const longestChannel = 1024
const longestMessage = 8192

/** The lengths are those from before the cut. */
interface KeptMessage extends SeenMessage {
  id: number
  time: number
  channelLength: number
  messageLength: number
}

export function messageFeed({ messages }: Source): Feed<SeenMessage, KeptMessage> {
  if (!messages) throw new Refusal('invalid', t('This source has no messages to watch.'))
  return { subscribe: (listener) => messages.subscribe(listener), keep }
}

export function messageFilter(terms: Uint8Array[], channels: Uint8Array[]): (seen: SeenMessage) => boolean {
  const patterns = channels.map(wrapBytes)
  function isWatched(channel: Bytes): boolean {
    const name = channel.slice(0, Math.min(channel.length, longestChannel))
    return patterns.some((pattern) => pattern.equals(name) || matchesGlob(pattern, name))
  }
  return ({ channel, message }) =>
    (patterns.length === 0 || isWatched(channel)) &&
    terms.every((term) => holds(channel, term, longestChannel) || holds(message, term, longestMessage))
}

export function messageRow(kept: KeptMessage, longest = Infinity): MessageRow {
  const { channel, channelLength, message, messageLength, ...rest } = kept
  const excerpt = (bytes: Bytes, length: number): Excerpt => ({
    head: bytes.view().subarray(0, longest),
    length,
  })
  return { ...rest, channel: excerpt(channel, channelLength), message: excerpt(message, messageLength) }
}

function keep(
  { channel, message, isSharded, receivers }: SeenMessage,
  id: number,
  copier: Copier,
): KeptMessage {
  return {
    id,
    time: Date.now(),
    channel: copier.copyStart(channel, longestChannel),
    channelLength: channel.length,
    message: copier.copyStart(message, longestMessage),
    messageLength: message.length,
    isSharded,
    receivers,
  }
}
