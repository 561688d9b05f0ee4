import type { Plan } from './plan'
import { compare, heading, median, state } from './report'
import { collectionScenes } from './window/collections'
import { keyScenes } from './window/keys'
import { plainFrameRate } from './window/scrolling'
import { MOST_HEAP_MEGABYTES, Stage, type Scene } from './window/stage'

/** With this many keys, the window's memory is its own peer. */
const SMALL = 10_000
const LEAST_FRAME_RATE = { atLeast: 0.9 }
const MOST_GROWTH = { atMost: 1.2 }

interface Peers {
  plainRate: number
  smallHeap: number
}

export async function measure(plan: Plan): Promise<void> {
  const stage = await Stage.open()
  try {
    const plainRate = await plainFrameRate(stage.page, plan.rounds)
    await stage.play(keyScenes[0], { size: SMALL, rounds: plan.rounds })
    const peers = { plainRate, smallHeap: await stage.windowHeapMegabytes() }
    for (const scene of [...keyScenes, ...collectionScenes]) await report(stage, scene, plan, peers)
  } finally {
    await stage.close()
  }
}

async function report(
  stage: Stage,
  scene: Scene,
  plan: Plan,
  { plainRate, smallHeap }: Peers,
): Promise<void> {
  const { times, scrolls } = await stage.play(scene, plan)
  // Time may grow as the data does, so the targets are for a million and less.
  const slack = Math.max(1, plan.size / 1_000_000)

  heading(`The window: ${scene.title}`, 'Peer')
  for (const [label, { samples, most }] of times)
    state(`${label}, ms`, median(samples), most ? { atMost: most * slack } : undefined)
  const middle = (figure: keyof (typeof scrolls)[number]) => median(scrolls.map((scroll) => scroll[figure]))
  compare('Scrolling, frames a second (peer: a plain page)', [middle('rate'), plainRate], LEAST_FRAME_RATE)
  state("Scrolling, ms of the page's thread for a frame", middle('busyMilliseconds'))
  state('Scrolling, % of frames that lack a row', middle('lackingPercent'))
  compare(
    `The window's heap, MB (peer: with ${SMALL.toLocaleString('en')} keys)`,
    [await stage.windowHeapMegabytes(), smallHeap],
    MOST_GROWTH,
  )
  state("The store's heap, MB", await stage.storeHeapMegabytes(), { atMost: MOST_HEAP_MEGABYTES })
}
