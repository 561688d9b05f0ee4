import { t } from '../../language'
import type { ServerFacts } from '../../src-main/api/server-address'

export const topologyNames: Record<ServerFacts['topology'], string> = {
  standalone: t('Standalone'),
  sentinel: t('Sentinel'),
  cluster: t('Cluster'),
}

export function releaseOf({ product, version }: ServerFacts): string {
  return `${product} ${version}`.trim()
}
