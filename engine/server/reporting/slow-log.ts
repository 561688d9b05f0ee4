import type { Bytes } from '../../base/bytes'
import type { Args } from '../../commands/args'
import type { SlowCommand } from '../../commands/services'
import type { Command } from '../../commands/table/command'
import type { Session } from '../session'
import type { SettingValues } from '../settings/setting-definitions'
import { redact } from './redaction'

const MOST_WORDS = 32
const LONGEST_WORD = 128

export class SlowLog {
  /** Oldest first. */
  readonly entries: SlowCommand[] = []
  private nextId = 0

  constructor(private readonly settings: SettingValues) {}

  consider(session: Session, command: Command, args: Args, microseconds: number): void {
    const threshold = this.settings['slowlog-log-slower-than']
    if (microseconds < threshold || threshold < 0 || command.is.skip_slowlog) return
    this.entries.push({
      id: this.nextId++,
      unixSeconds: Math.floor(session.now / 1000),
      microseconds: Math.round(microseconds),
      words: abridge(redact(command, args)),
      address: session.address,
      clientName: session.name,
    })
    this.entries.splice(0, this.entries.length - this.settings['slowlog-max-len'])
  }

  clear(): void {
    this.entries.length = 0
  }
}

function abridge(words: readonly Bytes[]): string[] {
  const shown = words.length > MOST_WORDS ? MOST_WORDS - 1 : words.length
  const texts = words.slice(0, shown).map((word) => {
    const rest = word.length - LONGEST_WORD
    return word.excerpt(LONGEST_WORD) + (rest > 0 ? `... (${rest} more bytes)` : '')
  })
  return shown < words.length ? [...texts, `... (${words.length - shown} more arguments)`] : texts
}
