import { t } from '../../../language'
import type { ConnectReason } from '../../api/server-address'
import { SourceError } from '../source'

/** Why no connection was made. The message is for the user, and holds no secret. */
export class ConnectError extends Error {
  /** Of the SSH server's key, when that is unknown or has changed. */
  readonly fingerprint?: string
  /** The names that a sentinel watches. */
  readonly masters?: string[]

  constructor(
    readonly reason: ConnectReason,
    message: string,
    details: Pick<ConnectError, 'fingerprint' | 'masters'> = {},
  ) {
    super(message)
    this.fingerprint = details.fingerprint
    this.masters = details.masters
  }
}

/** The server does not have the command, or forbids it to this user. */
export class CommandLacking extends SourceError {}

/** The server cannot be reached for now. Nothing was changed. */
export class Unreachable extends SourceError {}

/** A write was sent and no reply came. It is never sent again. */
export class OutcomeUnknown extends SourceError {
  constructor() {
    super(
      t(
        'The connection was lost before the server confirmed the change, so it may or may not have been made. It was not sent again. Check the data before you retry.',
      ),
    )
  }
}

/** The scan of a key's elements has to start again. */
export class CursorLost extends SourceError {
  constructor() {
    super(
      t(
        'The key has moved to another server, or its server has restarted, since the reading began. Try again.',
      ),
    )
  }
}
