import { Bytes, type SeenCommand } from '../../../engine'
import { t } from '../../../language'
import type { CommandRow } from '../../api/traffic'
import type { Source } from '../../sources/source'
import { spellWord, withoutLastCharacter } from '../console/quoting'
import { Refusal } from '../refusal'
import { PackedWords } from './packed-words'
import { Slot, type Feed } from './recording'
import { holds } from './text-filter'

const mostWords = 128
const longestWord = 1024
const mostBytes = 4096

class KeptCommand extends Slot<SeenCommand> implements SeenCommand {
  db = 0
  clientName = ''
  address = ''
  isFromScript = false
  omittedWords = 0
  private readonly packed = new PackedWords()

  /** One that was cut is a byte longer than `longestWord`, which tells so. */
  get words(): Bytes[] {
    return this.packed.all
  }

  fill({ db, clientName, address, isFromScript, words }: SeenCommand): void {
    const count = keptCount(words)
    this.db = db
    this.clientName = clientName
    this.address = address
    this.isFromScript = isFromScript
    this.omittedWords = words.length - count
    this.packed.clear()
    for (let at = 0; at < count; at++) this.packed.add(words[at]!, longestWord + 1)
  }
}

export function commandFeed({ commands }: Source): Feed<SeenCommand, KeptCommand> {
  if (!commands) throw new Refusal('invalid', t('This source has no commands to watch.'))
  return { stream: commands, createSlot: () => new KeptCommand() }
}

/** It looks at what is kept of a command, so that a row which it lets in is also one that it shows. */
export function commandFilter(terms: Uint8Array[]): (command: SeenCommand) => boolean {
  function holdsTerm({ words, clientName, address }: SeenCommand, term: Uint8Array): boolean {
    for (let at = keptCount(words) - 1; at >= 0; at--) if (holds(words[at]!, term, longestWord)) return true
    return holds(Bytes.of(clientName), term, longestWord) || holds(Bytes.of(address), term, longestWord)
  }
  return (command) => terms.every((term) => holdsTerm(command, term))
}

export function commandRow(kept: KeptCommand, longest = Infinity): CommandRow {
  const { id, time, db, address, isFromScript, words, omittedWords } = kept
  const [name = '', ...rest] = words.map((word) =>
    word.length > longestWord
      ? `${spellWord(withoutLastCharacter(word.slice(0, longestWord).view()))}…`
      : spellWord(word.view()),
  )
  const text = [...rest, ...(omittedWords > 0 ? [`… +${omittedWords}`] : [])].join(' ')
  const clientName = kept.clientName.slice(0, longestWord)
  const shown = text.length > longest ? `${text.slice(0, longest)}…` : text
  return { id, time, db, clientName, address, isFromScript, name, rest: shown }
}

function keptCount(words: readonly Bytes[]): number {
  const most = Math.min(words.length, mostWords)
  let count = 0
  for (let room = mostBytes; count < most && room > 0; count++)
    room -= Math.min(words[count]!.length, longestWord)
  return count
}
