import { matchesGlob, patternTooCostly, type Bytes } from '../../../engine'
import { t } from '../../../language'
import type { Excerpt } from '../../api/common'
import type { MessageRow } from '../../api/traffic'
import type { HeardMessage, Source } from '../../sources/source'
import { Refusal } from '../refusal'
import { wrapBytes } from '../wrap-bytes'
import { PackedWords } from './packed-words'
import { Slot, type Feed } from './recording'
import { holds } from './text-filter'

const longestChannel = 1024
const longestMessage = 8192

class KeptMessage extends Slot<HeardMessage> implements HeardMessage {
  isSharded = false
  receivers: number | null = null
  /** These two are from before the cut. */
  channelLength = 0
  messageLength = 0
  private readonly packed = new PackedWords()

  get channel(): Bytes {
    return this.packed.all[0]!
  }

  get message(): Bytes {
    return this.packed.all[1]!
  }

  fill({ channel, message, isSharded, receivers }: HeardMessage): void {
    this.isSharded = isSharded
    this.receivers = receivers
    this.channelLength = channel.length
    this.messageLength = message.length
    this.packed.clear()
    this.packed.add(channel, longestChannel)
    this.packed.add(message, longestMessage)
  }
}

export function messageFeed({ messages }: Source): Feed<HeardMessage, KeptMessage> {
  if (!messages) throw new Refusal('invalid', t('This source has no messages to watch.'))
  return { stream: messages, createSlot: () => new KeptMessage() }
}

export function messageFilter(terms: Uint8Array[], channels: Uint8Array[]): (seen: HeardMessage) => boolean {
  const patterns = channels.map(wrapBytes)
  function isWatched(channel: Bytes): boolean {
    const name = channel.slice(0, Math.min(channel.length, longestChannel))
    try {
      return patterns.some((pattern) => pattern.equals(name) || matchesGlob(pattern, name))
    } catch (error) {
      // This runs in an app's PUBLISH, which must not fail for it. A message too many hides nothing.
      if (error === patternTooCostly) return true
      throw error
    }
  }
  return ({ channel, message }) =>
    (patterns.length === 0 || isWatched(channel)) &&
    terms.every((term) => holds(channel, term, longestChannel) || holds(message, term, longestMessage))
}

export function messageRow(kept: KeptMessage, longest = Infinity): MessageRow {
  const { id, time, isSharded, receivers } = kept
  const excerpt = (bytes: Bytes, length: number): Excerpt => ({
    head: new Uint8Array(bytes.view().subarray(0, longest)),
    length,
  })
  return {
    id,
    time,
    isSharded,
    receivers,
    channel: excerpt(kept.channel, kept.channelLength),
    message: excerpt(kept.message, kept.messageLength),
  }
}
