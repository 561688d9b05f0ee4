import { Bytes } from '../../base/bytes'
import { Opcode, Version } from '../format'
import type { Output } from './output'

export function writeLibraries(output: Output, sources: readonly string[]): void {
  for (const source of sources) {
    output.needs(Version.redis70)
    output.byte(Opcode.functionLibrary)
    output.string(Bytes.of(source))
  }
}
