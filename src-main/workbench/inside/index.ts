import { lookInside, type Inside, type PackedBlock } from '../../../engine'
import { t } from '../../../language'
import type { KeyRef, Page, RowRange } from '../../api/common'
import type { insideMethods, SearchPath } from '../../api/inside'
import type { Handlers } from '../handlers'
import { Refusal } from '../refusal'
import type { Sources } from '../sources'
import { wrapBytes } from '../wrap-bytes'
import { hexRows } from './hex-rows'
import { overviewOf } from './overview'
import { nodeRows, noRows, pieceRows, slotRows, toTowerRow, towerRows } from './rows'

/** A compressed node is unpacked for each page that is read of it. */
const largestUnpacked = 2 ** 20
const neighboursShown = 3

/** Shows the structures that hold a key, where they are in this process. */
export function insideHandlers(sources: Sources): Handlers<typeof insideMethods> {
  function look<Answer>({ source, db, key }: KeyRef, read: (inside: Inside) => Answer): Promise<Answer> {
    const keyspace = sources.keyspaceOf(source)
    return keyspace.hold.whenFree(() => read(lookInside(keyspace, db, wrapBytes(key))))
  }

  function rowsOfBlock<Row>(
    { node, range, ...ref }: KeyRef & { node: number | null; range: RowRange },
    read: (block: PackedBlock, range: RowRange) => Page<Row>,
  ): Promise<Page<Row>> {
    return look(ref, (inside) => {
      const block = node === null ? inside.block : blockOfNode(inside, node)
      return block ? read(block, range) : noRows
    })
  }

  return {
    'inside.overview': (ref) => (sources.get(ref.source).keyspace ? look(ref, overviewOf) : null),
    'inside.pieces': (input) => rowsOfBlock(input, pieceRows),
    'inside.bytes': (input) => rowsOfBlock(input, hexRows),
    'inside.nodes': ({ range, ...ref }) => look(ref, (inside) => nodeRows(inside, range)),
    'inside.slots': ({ range, ...ref }) => look(ref, (inside) => slotRows(inside, range)),
    'inside.towers': ({ range, ...ref }) => look(ref, (inside) => towerRows(inside, range)),
    'inside.searchPath': ({ to, ...ref }) => look(ref, (inside) => searchPath(inside, to)),
  }
}

function blockOfNode({ chain }: Inside, number: number): PackedBlock | undefined {
  const node = chain?.nodes(number, 1)[0]
  if (!node) return undefined
  if (node.compressedBytes !== null && node.listpackBytes > largestUnpacked)
    throw new Refusal(
      'refused',
      t('This node is compressed and holds more than 1 MB, so it is not unpacked.'),
    )
  return chain.block(number)
}

function searchPath({ skiplist }: Inside, to: Uint8Array | number): SearchPath | null {
  const rank = typeof to === 'number' ? to : skiplist?.rankOf(wrapBytes(to))
  if (!skiplist || rank === undefined || rank >= skiplist.length) return null
  const { towers, steps } = skiplist.searchFor(rank, neighboursShown)
  return { rank, towers: towers.map(toTowerRow), steps }
}
