import { onTestFinished } from 'vitest'
import { collectGarbage, processMemory, type Purpose } from '../base/process-memory'

/** Until the test ends, the machine seems to have only so much left for that purpose. */
export function leaveSpare(megabytes: number, purpose: Purpose): void {
  const { bytes } = processMemory
  collectGarbage()
  processMemory.bytes = 1
  processMemory.bytes = (processMemory.usedBytes + megabytes * 2 ** 20) / processMemory.mostBytesFor(purpose)
  onTestFinished(() => {
    processMemory.bytes = bytes
  })
}
