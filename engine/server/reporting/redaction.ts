import { Bytes } from '../../base/bytes'
import { Args } from '../../commands/args'
import type { Command } from '../../commands/table/command'

export const REDACTED = Bytes.of('(redacted)')

type SecretTest = (args: Args, index: number) => boolean

const follows = (args: Args, index: number, keyword: string, distance: number): boolean =>
  args.keyword(index - distance) === keyword

const followsSecretSetting: SecretTest = (args, index) =>
  /^(REQUIREPASS|(MASTER|PRIMARY)AUTH|.*-PASS|.*PASSWORD)$/.test(args.keyword(index - 1))

/** MIGRATE, ACL SETUSER and SENTINEL are not in the command table, but can be typed in the console. */
const SECRET_TESTS = new Map<string, SecretTest>([
  ['auth', (_, index) => index > 0],
  ['hello', (args, index) => follows(args, index, 'AUTH', 1) || follows(args, index, 'AUTH', 2)],
  ['config|set', followsSecretSetting],
  ['sentinel|set', (args, index) => index > 3 && followsSecretSetting(args, index)],
  ['sentinel|config', followsSecretSetting],
  ['migrate', (args, index) => follows(args, index, 'AUTH', 1) || follows(args, index, 'AUTH2', 2)],
  ['acl|setuser', (args, index) => index > 2 && /^([<>#!]|\(REDACTED\)$)/.test(args.keyword(index))],
])

/** A command's words as they may be kept or shown: without passwords. */
export function redact(command: Command, args: Args): readonly Bytes[] {
  return without(SECRET_TESTS.get(command.name), args)
}

/** As `redact`, for words that have not been looked up, and may be meant for another server. */
export function redactWords(words: readonly Bytes[]): readonly Bytes[] {
  const args = new Args(words)
  const name = args.keyword(0).toLowerCase()
  return without(SECRET_TESTS.get(name) ?? SECRET_TESTS.get(`${name}|${args.keyword(1).toLowerCase()}`), args)
}

function without(isSecret: SecretTest | undefined, args: Args): readonly Bytes[] {
  return isSecret ? args.all.map((word, index) => (isSecret(args, index) ? REDACTED : word)) : args.all
}
