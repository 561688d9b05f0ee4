import { Bytes } from '../base/bytes'
import type { Args } from '../commands/args'
import type { Command } from '../commands/table/command'

const REDACTED = Bytes.of('(redacted)')

const IS_SECRET: Partial<Record<string, (args: Args, index: number) => boolean>> = {
  auth: (_, index) => index > 0,
  hello: (args, index) => index > 2 && [args.keyword(index - 1), args.keyword(index - 2)].includes('AUTH'),
  'config|set': (args, index) => /^(REQUIREPASS|MASTERAUTH|TLS-.*-PASS)$/.test(args.keyword(index - 1)),
}

/** A command's words as they may be kept or shown: without passwords. */
export function redact(command: Command, args: Args): readonly Bytes[] {
  const isSecret = IS_SECRET[command.name]
  return isSecret ? args.all.map((word, index) => (isSecret(args, index) ? REDACTED : word)) : args.all
}
