import { t, tn } from '../../language'
import type { ServerReading } from '../../src-main/api/moving'
import { formatSize } from '../ui/format'

export const readingExplained = t(
  'The keys are first read into memory, at a pace that leaves the server to its apps. Nothing on it changes.',
)

export function describeReading({ keys, memoryBytes }: ServerReading, name: string): string {
  return tn(keys, 'Read {count} key from {name}, {size}.', 'Read {count} keys from {name}, {size}.', {
    name,
    size: formatSize(memoryBytes),
  })
}
