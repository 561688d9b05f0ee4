import { Bytes } from '../../base/bytes'
import type { LibraryShelf } from '../../keyspace/library-shelf'
import { quoteName, type Notices } from './notices'

export function libraryName(source: Bytes): string {
  return /^#!.*?\bname=(\S+)/.exec(source.excerpt(1024))?.[1] ?? ''
}

/** Returns whether the shelf took the library. If not, a notice says why. */
export function shelveLibrary(shelf: LibraryShelf, source: Bytes, notices: Notices): boolean {
  const refusal = shelf.adopt(source)
  if (refusal === undefined) return true
  notices.add(
    'Function libraries that do not load were left out',
    `${quoteName(Bytes.of(libraryName(source)))} (${refusal})`,
  )
  return false
}
