import { resolve } from 'node:path'
import { z } from 'zod'

/** The files among the arguments of an app that the desktop has launched. */
export function filesInArguments(argv: readonly string[], isPackaged: boolean): string[] {
  // Unpackaged, the binary is followed by the app's own folder.
  const named = argv.slice(1).filter((word) => !word.startsWith('-'))
  return named.slice(isPackaged ? 0 : 1).map((path) => resolve(path))
}

const handedOver = z.object({ files: z.array(z.string()) })

/** The files that a second instance was given. Its arguments arrive reordered, so it sends these apart. */
export function filesHandedOver(additionalData: unknown): string[] {
  return handedOver.safeParse(additionalData).data?.files ?? []
}
