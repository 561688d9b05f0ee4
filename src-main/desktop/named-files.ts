import { resolve } from 'node:path'
import { z } from 'zod'
import { isUrl } from '../workbench/store/store-options'

/** The files and URLs among the arguments of an app that the desktop has launched. */
export function filesInArguments(argv: readonly string[], isPackaged: boolean): string[] {
  // Unpackaged, the binary is followed by the app's own folder.
  const named = argv.slice(1).filter((word) => !word.startsWith('-'))
  return named.slice(isPackaged ? 0 : 1).map((target) => (isUrl(target) ? target : resolve(target)))
}

const handedOver = z.object({ files: z.array(z.string()) })

/** The files and URLs that a second instance was given. Its arguments arrive reordered, so it sends these apart. */
export function filesHandedOver(additionalData: unknown): string[] {
  return handedOver.safeParse(additionalData).data?.files ?? []
}
