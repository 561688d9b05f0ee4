// Preloaded into the product, this stands in for a container: it states a limit on memory, and kills past it.
const { writeSync } = process.getBuiltinModule('node:fs')
const { isMainThread } = process.getBuiltinModule('node:worker_threads')

const limit = Number(process.env.CONTAINER_MEGABYTES) * 2 ** 20
process.constrainedMemory = () => limit

// A process starts with its parent's peak.
const inheritedPeak = process.resourceUsage().maxRSS

function enforce() {
  const { maxRSS } = process.resourceUsage()
  const peak = maxRSS > inheritedPeak ? maxRSS * 1024 : process.memoryUsage.rss()
  if (peak <= limit) return
  writeSync(2, `Killed at ${Math.round(peak / 2 ** 20)} MB\n`)
  process.kill(process.pid, 'SIGKILL')
}

if (isMainThread) {
  setInterval(enforce, 20).unref()
  process.on('exit', enforce)
}
