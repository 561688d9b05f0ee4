/** Why something was not done with a checkpoint or the clock. Only after `unsaved` has anything changed. */
export class TimeError extends Error {
  /** `detail` is the cause that the system or the file's reader gave. */
  constructor(
    readonly reason: 'bad-name' | 'too-many' | 'missing' | 'damaged' | 'disk' | 'unsaved' | 'bad-jump',
    message: string,
    readonly detail = '',
  ) {
    super(message)
  }
}
