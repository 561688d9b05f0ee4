import { spawn } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { desktopReadyLine, storeOptionsVariable } from '../hosting/launch'
import type { StoreOptions } from '../workbench/store/store-options'
import { onStopSignal } from './stop-signals'

type ElectronOutcome = { started: true; exitCode: number } | { started: false; reason: string }

/** A checkout has Electron's package. An installed Keyglass has none, and that of a project around it is not its own. */
export function comesWithElectron(appRoot: string): boolean {
  return existsSync(packageFolder(appRoot))
}

/** The path of Electron's binary, if it is there. Importing `electron` to ask would start a download. */
export function findElectron(appRoot: string): string | null {
  try {
    const folder = packageFolder(appRoot)
    const binary = join(folder, 'dist', readFileSync(join(folder, 'path.txt'), 'utf8'))
    return existsSync(binary) ? binary : null
  } catch {
    return null
  }
}

function packageFolder(appRoot: string): string {
  return join(appRoot, 'node_modules/electron')
}

export function electronEnvironment(options: StoreOptions): NodeJS.ProcessEnv {
  const env: NodeJS.ProcessEnv = { ...process.env, [storeOptionsVariable]: JSON.stringify(options) }
  // Editors built on Electron leak this to their children; it would make the binary act as plain Node.
  delete env.ELECTRON_RUN_AS_NODE
  return env
}

/** Runs the desktop app until it quits, or tells why it never came up. */
export function runElectron(
  binary: string,
  appRoot: string,
  options: StoreOptions,
): Promise<ElectronOutcome> {
  // Electron quits cleanly on one signal and dies on a second, so it gets a process group of its own and
  // hears only ours. Windows has no signals to send: there the console tells it.
  const detached = process.platform !== 'win32'
  const env = electronEnvironment(options)
  const child = spawn(binary, [appRoot], { env, detached, stdio: ['ignore', 'pipe', 'pipe'] })
  const complaints: string[] = []
  let ready = false
  let signalled = false

  const stopListening = onStopSignal(() => {
    signalled = true
    if (detached) child.kill('SIGTERM')
  })
  createInterface(child.stdout).on('line', (line) => {
    if (line === desktopReadyLine) ready = true
    else if (line) console.log(line)
  })
  createInterface(child.stderr).on('line', (line) => {
    if (ready) console.error(line)
    else if (line) complaints.push(line)
  })
  child.on('error', (error) => complaints.push(error.message))

  return new Promise((resolve) => {
    child.once('close', (code, signal) => {
      stopListening()
      // A second instance hands over to the first, and exits with 0 before it is ready.
      if (ready || signalled || code === 0) resolve({ started: true, exitCode: code ?? 1 })
      else resolve({ started: false, reason: firstCause(complaints) ?? signal ?? `exit code ${code!}` })
    })
  })
}

/** Chromium's log lines read `[pid:time:FATAL:file] What happened. Advice at length.` */
function firstCause(complaints: string[]): string | undefined {
  const line = complaints.find((each) => /FATAL|\$DISPLAY/.test(each)) ?? complaints.at(-1)
  return line?.replace(/^\[.*?\] */, '').replace(/\.( .*)?$/, '')
}
