/** Each folder of the engine may import only those after it. */
const engineLayers = [
  'formats',
  'undo',
  'history',
  'server',
  'scripting',
  'commands',
  'inspecting',
  'comparing',
  'persistence',
  'keyspace',
  'values',
  'structures',
  'memory',
]

const forbid = (name, from, to) => ({ name, severity: 'error', from, to })

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('no-unresolved', {}, { couldNotResolve: true }),
    forbid('no-test-code-in-source', {}, { path: '/testing/|^e2e/' }),
    forbid(
      'engine-stands-alone',
      { path: '^engine/' },
      { path: '^src-|^language/|node_modules/(vue|pinia|naive-ui)/' },
    ),
    ...engineLayers
      .slice(1)
      .map((layer, index) =>
        forbid(
          `engine-${layer}-imports-downward`,
          { path: `^engine/${layer}/` },
          { path: `^engine/((${engineLayers.slice(0, index + 1).join('|')})/|[^/]+$)` },
        ),
      ),
    forbid('protocol-knows-no-data', { path: '^engine/protocol/' }, { path: '^engine/(?!protocol/|base/)' }),
    forbid('base-is-the-bottom', { path: '^engine/base/' }, { path: '^engine/(?!base/)' }),
    forbid('language-stands-alone', { path: '^language/' }, { path: '^(?!language/)' }),
    forbid('engine-by-its-public-entry', { path: '^src-' }, { path: '^engine/(?!index\\.ts$)' }),
    forbid('api-stands-alone', { path: '^src-main/api/' }, { path: '^(engine|src-main/(?!api/))' }),
    forbid(
      'sources-below-workbench',
      { path: '^src-main/sources/' },
      { path: '^src-main/(?!sources/|api/)' },
    ),
    forbid(
      'workbench-below-hosts',
      { path: '^src-main/workbench/' },
      { path: '^src-main/(?!workbench/|sources/|api/)' },
    ),
    forbid('library-is-the-top', { pathNot: '^src-main/library/' }, { path: '^src-main/library/' }),
    forbid('library-is-no-app', { path: '^src-main/library/' }, { path: '^src-main/(cli|desktop)/' }),
    forbid('electron-only-in-desktop', { pathNot: '^src-main/desktop/' }, { path: 'node_modules/electron/' }),
    forbid('main-knows-no-renderer', { path: '^src-main/' }, { path: '^src-renderer/' }),
    forbid('renderer-sees-only-the-api', { path: '^src-renderer/' }, { path: '^(engine|src-main/(?!api/))' }),
    forbid(
      'renderer-takes-only-types',
      { path: '^src-renderer/' },
      { path: '^src-main/api/', dependencyTypesNot: ['type-only'] },
    ),
    forbid('renderer-has-no-node', { path: '^src-renderer/' }, { dependencyTypes: ['core'] }),
  ],
  options: {
    exclude: { path: '\\.test\\.ts$' },
    doNotFollow: { path: 'node_modules|/testing/' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
      extensions: ['.ts', '.js', '.vue', '.json', '.d.ts'],
    },
  },
}
