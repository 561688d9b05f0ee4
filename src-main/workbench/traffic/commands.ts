import type { SeenCommand } from '../../../engine'
import { t } from '../../../language'
import type { CommandRow } from '../../api/traffic'
import type { Source } from '../../sources/source'
import { spellWord, withoutLastCharacter } from '../console/quoting'
import { Refusal } from '../refusal'
import type { Feed, Kept } from './recording'
import { containingAll } from './text-filter'

const mostWords = 128
const longestWord = 1024
const mostBytes = 4096

/** Words are copied as strings of one byte per character, which hold on to no buffer. */
export interface KeptCommand extends Kept, Omit<SeenCommand, 'words'> {
  /** One that was cut ends in `cutMark`. */
  words: string[]
  omittedWords: number
}

/** No byte is this character. */
const cutMark = '…'

export function commandFeed(source: Source): Feed<KeptCommand> {
  const { commands } = source
  if (!commands) throw new Refusal('invalid', t('This source has no commands to watch.'))
  return {
    capacity: 5000,
    listen: (hear, nextId) => commands.subscribe((seen) => hear(keep(seen, nextId()))),
  }
}

export function commandFilter(terms: Uint8Array[]): (command: KeptCommand) => boolean {
  if (terms.length === 0) return () => true
  const holdsTerms = containingAll(terms)
  return ({ words, clientName, address }) => holdsTerms(words, [clientName, address])
}

export function commandRow({ words, omittedWords, ...kept }: KeptCommand, longest = Infinity): CommandRow {
  const [name = '', ...rest] = words.map((word) =>
    word.endsWith(cutMark)
      ? spellWord(withoutLastCharacter(Buffer.from(word.slice(0, -1), 'latin1'))) + cutMark
      : spellWord(Buffer.from(word, 'latin1')),
  )
  const text = [...rest, ...(omittedWords > 0 ? [`${cutMark} +${omittedWords}`] : [])].join(' ')
  const clientName = kept.clientName.slice(0, longestWord)
  return { ...kept, clientName, name, rest: text.length > longest ? text.slice(0, longest) + cutMark : text }
}

function keep({ db, clientName, address, isFromScript, words: all }: SeenCommand, id: number): KeptCommand {
  const words: string[] = []
  for (let room = mostBytes; words.length < all.length && words.length < mostWords && room > 0;) {
    const word = all[words.length]!
    words.push(word.length > longestWord ? word.excerpt(longestWord) + cutMark : word.toString())
    room -= Math.min(word.length, longestWord)
  }
  const omittedWords = all.length - words.length
  return { id, time: Date.now(), db, clientName, address, isFromScript, words, omittedWords }
}
