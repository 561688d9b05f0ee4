/**
 * The bundler turns each class into a `var`, which V8 must check at every use. It compiles a `const` in, and the
 * engine's commands run a few percent faster.
 */
export function constantClasses() {
  return {
    name: 'constant-classes',
    enforce: 'post',
    transform: {
      filter: { id: /\/engine\/.*\.ts$/ },
      handler: (code) => code.replace(/^(export )?class (\w+)/gm, '$1const $2 = class $2'),
    },
  }
}
