import type { FailureCode } from '../api/method'

/** Thrown by a service to answer the window with a failure. The message is shown to the user. */
export class Refusal extends Error {
  constructor(
    readonly code: FailureCode,
    message: string,
  ) {
    super(message)
  }
}
