// Makes every raster icon from the window's logo. They are committed, so only a change to the logo needs this.
import { readFileSync } from 'node:fs'
import { chromium } from '@playwright/test'

const logo = readFileSync('src-renderer/shell/logo.svg', 'utf8')

/** macOS wants a margin round the tile, with a shadow in it. */
const dock = 'svg { margin: 100px; width: 824px; filter: drop-shadow(0 10px 10px #0005) }'
/** macOS takes only the shape of a menu bar's icon, and colours that itself. */
const menuBar = '#tile, #glass { display: none } g { stroke: #000 } svg { scale: 1.3 }'

const icons = [
  ...[16, 24, 32, 48, 64, 128, 256, 512].map((size) => [`build/icons/sizes/${size}x${size}.png`, size]),
  ['build/icons/mac.png', 1024, dock],
  ['build/icons/running/window.png', 256],
  ['build/icons/running/tray.png', 16],
  ['build/icons/running/tray@1.5x.png', 24],
  ['build/icons/running/tray@2x.png', 32],
  ['build/icons/running/trayTemplate.png', 16, menuBar],
  ['build/icons/running/trayTemplate@2x.png', 32, menuBar],
  ['src-renderer/shell/favicon.png', 32],
]

const browser = await chromium.launch({ executablePath: process.env.KEYGLASS_TEST_BROWSER })
const page = await browser.newPage()
for (const [path, size, style = ''] of icons) {
  await page.setViewportSize({ width: size, height: size })
  await page.setContent(`<style>body { margin: 0 } svg { display: block } ${style}</style>${logo}`)
  await page.screenshot({ path, omitBackground: true })
}
await browser.close()
