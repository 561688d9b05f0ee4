import { randomUUID } from 'node:crypto'
import { t } from '../../language'
import { Refusal } from './refusal'

/** The files that the user has picked. A window names them by token, so it can reach no other path. */
export class FileTokens {
  private readonly paths = new Map<string, string>()

  /** For hosts only. */
  grant(path: string): string {
    const token = randomUUID()
    this.paths.set(token, path)
    return token
  }

  resolve(token: string): string {
    const path = this.paths.get(token)
    if (path === undefined) throw new Refusal('file', t('That file is no longer available. Choose it again.'))
    return path
  }
}
