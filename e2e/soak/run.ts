import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { chromium, type Page } from '@playwright/test'
import { findBrowser } from '../support/choose-host'
import { KeyglassProcess } from '../support/keyglass-process'
import { judge, type Sample } from './flatness'
import { collecting, measureServer, measureWindow } from './measure'
import { tour } from './tour'
import { runWorkload } from './workload'

const MINUTES = Number(process.argv[2] ?? 20)
const WARM_UP_MINUTES = MINUTES / 4
const LEAST_SAMPLES = 6

/** Takes a sample after each tour. Those count that follow the warm-up, which lasts until history is full. */
async function watch(page: Page, keyglass: KeyglassProcess): Promise<Sample[]> {
  const renderer = await page.context().newCDPSession(page)
  const samples: Sample[] = []
  const start = performance.now()
  for (let minutes = 0; minutes < MINUTES;) {
    const isHistoryFull = await tour(page)
    const sample = { ...(await measureServer(keyglass)), ...(await measureWindow(renderer)) }
    minutes = (performance.now() - start) / 60_000
    const counts = isHistoryFull && minutes >= WARM_UP_MINUTES
    if (counts) samples.push(sample)
    const figures = Object.entries(sample).map(([name, value]) => `${name} ${value}`)
    console.log(
      `${minutes.toFixed(1).padStart(5)} min  ${figures.join('  ')}${counts ? '' : '  (warming up)'}`,
    )
  }
  return samples
}

if (!(MINUTES > 0)) throw new Error('Give the length in minutes: npm run soak -- 20')
const browser = await chromium.launch({ executablePath: await findBrowser() })
const folder = mkdtempSync(join(tmpdir(), 'keyglass-soak-'))
const keyglass = new KeyglassProcess(['serve', '--dir', folder, '--port', '0', '--ui-port', '0'], collecting)
const done = new AbortController()
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 }, locale: 'en-US' })
  const faults: string[] = []
  page.on('pageerror', (error) => faults.push(error.message))
  await page.goto(await keyglass.pageUrl())
  const [commands, samples] = await Promise.all([
    runWorkload(await keyglass.storePort(), done.signal),
    watch(page, keyglass).finally(() => done.abort()),
  ])
  if (keyglass.stderr) faults.push(keyglass.stderr)
  if (faults.length > 0) throw new Error(`Keyglass reported faults:\n${faults.join('\n')}`)
  if (samples.length < LEAST_SAMPLES) throw new Error('The run ended too soon after its warm-up to judge.')
  const verdicts = judge(samples)
  console.log(`${commands.toLocaleString('en')} commands, ${samples.length} samples after the warm-up`)
  console.table(verdicts)
  if (verdicts.some(({ isFlat }) => !isFlat)) process.exitCode = 1
} finally {
  done.abort()
  await browser.close()
  await keyglass.stop()
  rmSync(folder, { recursive: true })
}
