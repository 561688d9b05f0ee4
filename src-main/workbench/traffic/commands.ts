import { Bytes, type SeenCommand } from '../../../engine'
import { t } from '../../../language'
import type { CommandRow } from '../../api/traffic'
import type { Source } from '../../sources/source'
import { spellWord, withoutLastCharacter } from '../console/quoting'
import { Refusal } from '../refusal'
import type { Copier } from './copier'
import type { Feed } from './recording'
import { holds } from './text-filter'

const mostWords = 128
const longestWord = 1024
const mostBytes = 4096

/** A word that was cut is kept one byte longer than `longestWord`, which tells so. */
interface KeptCommand extends SeenCommand {
  id: number
  time: number
  omittedWords: number
}

export function commandFeed({ commands }: Source): Feed<SeenCommand, KeptCommand> {
  if (!commands) throw new Refusal('invalid', t('This source has no commands to watch.'))
  return { subscribe: (listener) => commands.subscribe(listener), keep }
}

/** It looks at what is kept of a command, so that a row which it lets in is also one that it shows. */
export function commandFilter(terms: Uint8Array[]): (command: SeenCommand) => boolean {
  function holdsTerm({ words, clientName, address }: SeenCommand, term: Uint8Array): boolean {
    for (let at = keptCount(words) - 1; at >= 0; at--) if (holds(words[at]!, term, longestWord)) return true
    return holds(Bytes.of(clientName), term, longestWord) || holds(Bytes.of(address), term, longestWord)
  }
  return (command) => terms.every((term) => holdsTerm(command, term))
}

export function commandRow({ words, omittedWords, ...kept }: KeptCommand, longest = Infinity): CommandRow {
  const [name = '', ...rest] = words.map((word) =>
    word.length > longestWord
      ? `${spellWord(withoutLastCharacter(word.slice(0, longestWord).view()))}…`
      : spellWord(word.view()),
  )
  const text = [...rest, ...(omittedWords > 0 ? [`… +${omittedWords}`] : [])].join(' ')
  const clientName = kept.clientName.slice(0, longestWord)
  return { ...kept, clientName, name, rest: text.length > longest ? `${text.slice(0, longest)}…` : text }
}

function keptCount(words: readonly Bytes[]): number {
  const most = Math.min(words.length, mostWords)
  let count = 0
  for (let room = mostBytes; count < most && room > 0; count++)
    room -= Math.min(words[count]!.length, longestWord)
  return count
}

function keep(seen: SeenCommand, id: number, copier: Copier): KeptCommand {
  const { db, clientName, address, isFromScript, words: all } = seen
  const words = all.slice(0, keptCount(all)).map((word) => copier.copyStart(word, longestWord + 1))
  const omittedWords = all.length - words.length
  return { id, time: Date.now(), db, clientName, address, isFromScript, words, omittedWords }
}
