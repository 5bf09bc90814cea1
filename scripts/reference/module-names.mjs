// A TypeDoc plugin that names each module as a program imports it: `laneway/three`, where TypeDoc would say `three`.

/** @typedef {{ project: { children: { name: string }[] } }} Context */

/** @param {{ converter: { on(event: string, listener: (context: Context) => void): void } }} typedoc */
export function load({ converter }) {
  converter.on('resolveBegin', ({ project }) => {
    for (const module of project.children) module.name = module.name === 'core' ? 'laneway' : `laneway/${module.name}`;
  });
}
