import { t } from '../../language'
import type { SecretName } from '../../src-main/api/connections'

export const secretLabels: Record<SecretName, string> = {
  password: t('Password'),
  sentinelPassword: t('Sentinel password'),
  tlsKey: t('Client key'),
  tlsKeyPassphrase: t('TLS passphrase'),
  sshPassword: t('SSH password'),
  sshKey: t('SSH key'),
  sshKeyPassphrase: t('SSH passphrase'),
}
