/** Ends the running command with an error reply. The message starts with its code, as in `ERR …`. */
export class CommandError extends Error {
  constructor(message: string) {
    // Refusals are routine, and capturing a stack costs more than most commands.
    const { stackTraceLimit } = Error
    Error.stackTraceLimit = 0
    super(message)
    Error.stackTraceLimit = stackTraceLimit
  }
}
