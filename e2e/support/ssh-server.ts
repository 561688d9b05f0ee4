import { execFile, spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises'
import { tmpdir, userInfo } from 'node:os'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { freePort } from './keyglass-process'

/** It must be started by its whole path. Check `hasPrograms(sshd)` first. */
export const sshd = '/usr/sbin/sshd'

const keygen = async (...words: string[]) => (await promisify(execFile)('ssh-keygen', words)).stdout

/** OpenSSH on a free loopback port. It lets the current user in with one new key, and only forwards to loopback. */
export async function startSshServer({ passphrase = '' } = {}) {
  const directory = await mkdtemp(join(tmpdir(), 'keyglass-ssh-'))
  const [hostFile, userFile, settingsFile] = [
    join(directory, 'host'),
    join(directory, 'user'),
    join(directory, 'conf'),
  ]
  await keygen('-q', '-t', 'ed25519', '-N', '', '-f', hostFile)
  await keygen('-q', '-t', 'ed25519', '-a', '1', '-N', passphrase, '-f', userFile)
  const port = await freePort()
  const settings = [
    `ListenAddress 127.0.0.1:${port}`,
    `HostKey ${hostFile}`,
    `AuthorizedKeysFile ${userFile}.pub`,
    'AuthenticationMethods publickey',
    'PermitOpen 127.0.0.1:* localhost:*',
    'MaxSessions 0',
    'StrictModes no',
    'PidFile none',
    'LogLevel VERBOSE',
  ]
  await writeFile(settingsFile, settings.join('\n'))
  const { username, uid } = userInfo()
  // As root it needs this empty folder, which only its service would make.
  if (uid === 0) await mkdir('/run/sshd', { recursive: true, mode: 0o755 })
  const child = spawn(sshd, ['-D', '-e', '-f', settingsFile], { stdio: ['ignore', 'ignore', 'pipe'] })
  const exited = once(child, 'exit')
  let log = ''
  await new Promise((resolve, reject) => {
    child.stderr.on('data', (chunk) => /Server listening/.test((log += chunk)) && resolve(null))
    exited.then(() => reject(new Error(`sshd exited:\n${log}`)), reject)
  })
  const hostKey = (await keygen('-l', '-f', `${hostFile}.pub`)).split(' ')[1]!
  return {
    /** With the host key accepted. */
    ssh: { host: '127.0.0.1', port, username, hostKey },
    secrets: {
      sshKey: await readFile(userFile, 'utf8'),
      ...(passphrase && { sshKeyPassphrase: passphrase }),
    },
    publicHostKey: (await readFile(`${hostFile}.pub`, 'utf8')).trim(),
    log: () => log,
    async stop() {
      child.kill()
      await exited
      await rm(directory, { recursive: true })
    },
  }
}
