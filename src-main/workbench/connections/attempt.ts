import type { ConnectFailure, SecretName } from '../../api/connections'
import type { ConnectReason, ServerSecrets } from '../../api/server-address'
import type { RemoteSource } from '../../sources/remote'
import { ConnectError } from '../../sources/remote/errors'
import type { Entrusted } from './secrets'

type Attempt = { remote: RemoteSource } | { failure: ConnectFailure }

export async function attemptConnection(
  { address, secrets }: Entrusted,
  signal?: AbortSignal,
): Promise<Attempt> {
  const { RemoteSource } = await import('../../sources/remote')
  try {
    return { remote: await RemoteSource.connect(address, secrets, signal) }
  } catch (error) {
    // Any other error may carry the command that failed, and that may be AUTH: so it is not logged.
    const { reason, message, fingerprint, masters } =
      error instanceof ConnectError
        ? error
        : new ConnectError('unreachable', withoutSecrets(String(error), secrets))
    return { failure: { reason, message, wants: wantedAfter(reason, secrets), fingerprint, masters } }
  }
}

function withoutSecrets(text: string, secrets: ServerSecrets): string {
  return Object.values(secrets).reduce((rest, secret) => rest.replaceAll(secret, '…'), text)
}

function wantedAfter(reason: ConnectReason, secrets: ServerSecrets): SecretName[] {
  const wanted: Partial<Record<ConnectReason, SecretName>> = {
    'needs-password': 'password',
    'wrong-password': 'password',
    'needs-sentinel-password': 'sentinelPassword',
    'needs-tls-passphrase': 'tlsKeyPassphrase',
    'needs-ssh-passphrase': 'sshKeyPassphrase',
    'ssh-login': secrets.sshKey ? 'sshKey' : 'sshPassword',
  }
  return wanted[reason] ? [wanted[reason]] : []
}
