// Preloaded with --require, it lets a test end the store's thread from outside: SIGUSR2 terminates it.
let latest
process.on('worker', (worker) => (latest = worker))
process.on('SIGUSR2', () => latest.terminate())
