// The installers. `npm run dist` builds those of the system that it runs on, in dist/.
import { readFileSync } from 'node:fs'

const appId = 'dev.keyglass.Keyglass'
const authors = 'The Keyglass authors'
const snapshots = { ext: 'rdb', description: 'Redis snapshot' }

/** A file of out/main and the chunks that it imports. The rest of that folder is the command line's. */
function withImports(entry) {
  const paths = new Set([`out/main/${entry}`])
  for (const path of paths)
    for (const [, name] of readFileSync(path, 'utf8').matchAll(/(?:from |import[ (])"\.\/(.+?)"/g))
      paths.add(`out/main/${name}`)
  return [...paths]
}

/** @type {import('electron-builder').Configuration} */
export default {
  appId,
  copyright: `Copyright © 2026 ${authors}`,
  artifactName: '${productName}-${version}-${arch}.${ext}',
  directories: { buildResources: 'build/icons', output: 'dist' },
  // electron-builder makes no .deb without a homepage, but takes an empty one.
  extraMetadata: { author: { name: authors }, desktopName: `${appId}.desktop`, homepage: '' },
  // Nothing is uploaded, and the app is given no address to look for updates at.
  publish: null,

  files: [
    ...withImports('desktop.js'),
    'out/{main/icons,preload,worker,codecs,renderer}/**',
    // These are for test suites.
    '!out/worker/{library.*,library-thread.cjs,served-window-*}',
  ],
  // Beside the archive, where they can be read. Electron's and Chromium's come with the binary.
  extraResources: [
    { from: 'LICENSE', to: 'licenses/LICENSE' },
    {
      from: 'out',
      to: 'licenses',
      filter: ['notices.md', '{main,worker,codecs,renderer}/{licenses.md,*.license}'],
    },
  ],
  // out/ needs no packages, so node_modules is neither rebuilt nor packed.
  beforeBuild: () => false,
  electronLanguages: ['en', 'zh-CN'],

  // The specs run in the plain binary, since Playwright needs `--inspect`. Cookie encryption stays off: the page
  // has no cookies, and macOS would ask for the keychain at every first start.
  electronFuses: {
    runAsNode: false,
    enableNodeOptionsEnvironmentVariable: false,
    enableNodeCliInspectArguments: false,
    enableEmbeddedAsarIntegrityValidation: true,
    onlyLoadAppFromAsar: true,
    grantFileProtocolExtraPrivileges: false,
    // Apple silicon kills a binary whose signature the fuses have broken.
    resetAdHocDarwinSignature: true,
  },

  mac: {
    target: { target: 'dmg', arch: ['arm64', 'x64'] },
    icon: 'mac.png',
    category: 'public.app-category.developer-tools',
    // Signed ad hoc. To sign for real, name a certificate: `-c.mac.identity=…`.
    identity: '-',
    fileAssociations: { ext: snapshots.ext, name: snapshots.description, role: 'Viewer' },
    // Without a reason to show, macOS may refuse a server on the local network.
    extendInfo: { NSLocalNetworkUsageDescription: 'Keyglass connects to the Redis servers that you name.' },
  },
  dmg: { writeUpdateInfo: false },

  win: {
    target: 'nsis',
    icon: 'sizes/512x512.png',
    // The name is a key in the registry, which every program shares.
    fileAssociations: { ...snapshots, name: 'Keyglass.Snapshot' },
  },
  nsis: {
    // File associations need this.
    perMachine: true,
    oneClick: false,
    allowToChangeInstallationDirectory: true,
    // That serves only an updater.
    differentialPackage: false,
  },

  linux: {
    target: 'deb',
    icon: 'sizes',
    category: 'Development;Database',
    synopsis: 'Data browser with a Redis-compatible store inside',
    maintainer: authors,
    // `keyglass` is the command line's name.
    executableName: 'keyglass-desktop',
    // Paths. With the usual %U a file may arrive as a URL, which would be taken for a server.
    executableArgs: ['%F'],
    syncDesktopName: true,
    desktop: { entry: { Keywords: 'Redis;Valkey;RDB;' } },
    fileAssociations: { ...snapshots, mimeType: 'application/x-redis-rdb' },
  },
  // Electron links to these too, and electron-builder's own list lacks them.
  deb: { fpm: ['--depends', 'libasound2t64 | libasound2', '--depends', 'libgbm1'] },
}
