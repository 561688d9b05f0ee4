// The installers. `npm run dist` builds those of the system that it runs on, in dist/.

const appId = 'dev.keyglass.Keyglass'
const authors = 'The Keyglass authors'
const snapshots = { ext: 'rdb', description: 'Redis snapshot' }

/** @type {import('electron-builder').Configuration} */
export default {
  appId,
  copyright: `Copyright © 2026 ${authors}`,
  artifactName: '${productName}-${version}-${arch}.${ext}',
  directories: { buildResources: 'build/icons', output: 'dist' },
  // A .deb is refused without a homepage, even an empty one.
  extraMetadata: { author: { name: authors }, desktopName: `${appId}.desktop`, homepage: '' },
  // Nothing is uploaded, and the app is given no address to look for updates at.
  publish: null,

  // Each folder of out/ lists the licences of what is bundled in it. Electron's and Chromium's come with the binary.
  files: ['out/{main,preload,worker,codecs,renderer}/**', '!out/main/{cli*,xdg-open}', 'LICENSE'],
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
}
