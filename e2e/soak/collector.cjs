// Preloaded with --require: on SIGUSR2, the store's thread collects its garbage and prints what is left.
const { isMainThread, threadId } = process.getBuiltinModule('node:worker_threads')

const STORE_THREAD = 1
const channel = new BroadcastChannel('collect')
channel.unref()

if (isMainThread) process.on('SIGUSR2', () => channel.postMessage(null))
if (threadId === STORE_THREAD) {
  process.getBuiltinModule('node:v8').setFlagsFromString('--expose-gc')
  const collect = process.getBuiltinModule('node:vm').runInNewContext('gc')
  channel.onmessage = () => {
    const peak = process.memoryUsage.rss()
    // Dead buffers are freed in the background, which the next collection waits for.
    collect()
    collect()
    console.log(`Memory: ${JSON.stringify({ ...process.memoryUsage(), peak })}`)
  }
}
