import type { Bytes } from '../base/bytes'
import type { Args } from '../commands/args'
import type { Command } from '../commands/table/command'
import { redact } from './redaction'
import type { Session } from './session'

const ESCAPES: Partial<Record<string, string>> = {
  '\\': '\\\\',
  '"': '\\"',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\x07': '\\a',
  '\b': '\\b',
}
/** A monitor that is sent more than this falls too far behind and is closed anyway. */
const LONGEST_WORD = 16 * 2 ** 20

function quote(word: Bytes): string {
  const escape = (character: string): string =>
    ESCAPES[character] ?? `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`
  return `"${word.excerpt(LONGEST_WORD).replace(/[^ -~]|["\\]/g, escape)}"`
}

/** The sessions that have sent MONITOR. */
export class Monitors extends Set<Session> {
  report(session: Session, command: Command, args: Args): void {
    if (command.is.admin) return
    const time = (session.now / 1000).toFixed(3).concat('000')
    const line = `${time} [${session.db.index} ${session.address}] ${redact(command, args).map(quote).join(' ')}`
    for (const monitor of this) monitor.outOfBand().status(line)
  }
}
