import { REDACTED, redactWords } from '../../../engine'
import { t, tn } from '../../../language'
import type { TypedCommand } from '../../api/console'
import { Refusal } from '../refusal'
import { wrapBytes } from '../wrap-bytes'
import { spellWord, statementsOf, wordsOf } from './quoting'

export const longestScript = 1_000_000

/** One command a line. Comments and empty lines are passed over. */
export function parseScript(typed: string): TypedCommand[] {
  if (typed.length > longestScript) {
    throw new Refusal(
      'invalid',
      tn(
        longestScript,
        'The console takes up to {count} character at a time. Import a longer script as a file.',
        'The console takes up to {count} characters at a time. Import a longer script as a file.',
      ),
    )
  }
  const script = typed.replaceAll('\r\n', '\n')
  const commands: TypedCommand[] = []
  for (const { start, text, isComment } of statementsOf(script)) {
    if (isComment || text.trim() === '') continue
    const where = (): { line: number } => ({ line: script.slice(0, start).split('\n').length })
    const words = wordsOf(text)
    if (!words) {
      const message = t(
        'Line {line}: a quote is not closed, or is not followed by a space. Nothing was run.',
        where(),
      )
      throw new Refusal('invalid', message)
    }
    const kept = redactWords(words.map(wrapBytes))
    // Run again from the history, CONFIG SET would make the mark the password.
    if (kept.some((word, at) => word === REDACTED && word.view().equals(words[at]!))) {
      const message = t('Line {line}: the password was not kept. Type it again. Nothing was run.', where())
      throw new Refusal('invalid', message)
    }
    const shown = kept.includes(REDACTED) ? kept.map((word) => spellWord(word.view())).join(' ') : text.trim()
    commands.push({ words, shown })
  }
  return commands
}
