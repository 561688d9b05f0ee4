/** A word of the command line as it may be printed: what may hold a login is cut short before it. */
export function withoutLogin(word: string): string {
  return /@|password=/i.test(word) ? `${/^[\w+.-]+:\/\//.exec(word)?.[0] ?? ''}…` : word
}

/** Overwrites the command line that `ps` shows to other users, where the system lets a process do so. */
export function hideCommandLine(): void {
  process.title = 'keyglass'
}
