import { SourceError, type Answer, type Command, type Source } from '../../sources/source'

// What a server's version and its user's rights allow. The store in this process allows everything.

/** A server's collection of up to this length is measured exactly. */
export const sampledElements = 2000

/** Whether the source takes an option that this version of Redis brought. A server that hides its version does not. */
export function speaks({ server }: Source, version: string): boolean {
  return !server || server.version.localeCompare(version, 'en', { numeric: true }) >= 0
}

/** Why the source cannot run the command, as far as is known yet. */
function lackOf(source: Source, [name, subcommand]: Command): string | null {
  const hasSubcommands = /^(CONFIG|MEMORY|OBJECT|XINFO)$/.test(String(name))
  return source.lacks?.(hasSubcommands ? `${String(name)} ${String(subcommand)}` : String(name)) ?? null
}

/** The user may not touch the key, or the server refuses the command altogether. */
export function isDenial(source: Source, command: Command, error: unknown): boolean {
  return error instanceof SourceError && (/\bNOPERM\b/.test(error.message) || !!lackOf(source, command))
}

/** As `runAll`, for reads, with undefined for each that is missing or forbidden. */
export async function readAllowed(
  source: Source,
  db: number,
  commands: readonly Command[],
): Promise<(Answer | undefined)[]> {
  const isSent = commands.map((command) => !lackOf(source, command))
  const sent = commands.filter((_, at) => isSent[at])
  const alone = (command: Command): Promise<Answer | undefined> =>
    source.run(db, command).catch((error: unknown) => {
      if (isDenial(source, command, error)) return undefined
      throw error
    })
  // One denial fails a whole batch. Its commands are then sent each on its own, still in one round trip.
  const answers = await source.runAll(db, sent).catch((error: unknown) => {
    if (sent.some((command) => isDenial(source, command, error))) return Promise.all(sent.map(alone))
    throw error
  })
  let next = 0
  return isSent.map((was) => (was ? answers[next++] : undefined))
}

/** Runs `newer`, or `older` where the source lacks the command that `newer` needs. */
export async function orOlder<Result>(
  source: Source,
  command: string,
  newer: () => Promise<Result>,
  older: () => Promise<Result>,
): Promise<Result> {
  try {
    if (!source.lacks?.(command)) return await newer()
  } catch (error) {
    if (!(error instanceof SourceError && source.lacks?.(command))) throw error
  }
  return older()
}

/** MEMORY USAGE goes by five elements unless told otherwise, and so can overlook a huge one. */
export function sizeCommand({ server }: Source, key: Uint8Array): Command {
  return ['MEMORY', 'USAGE', key, ...(server ? ['SAMPLES', sampledElements] : [])]
}
