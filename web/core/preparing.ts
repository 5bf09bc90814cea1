// Lets callers wait for the wasm modules that an older Chrome starts in advance. spare-instances.ts says why it must.

const jobs = new Set<Promise<void>>();

/**
 * `import()` waits for a module that exports a function of this name. It is one only while modules are starting. A
 * top-level await would do the same, but many bundlers' settings refuse those.
 * @internal
 */
// oxlint-disable-next-line unicorn/no-thenable
export let then: unknown;

/**
 * Resolves when functions that are not asynchronous can be called. Only a page in Chrome before 115 ever has to wait,
 * and `loadMap` and `import()` wait for it too.
 */
export async function whenReady(): Promise<void> {
  while (jobs.size) await Promise.all(jobs);
}

function resolveWhenReady(this: unknown, resolve: (module: unknown) => void): void {
  void whenReady().then((): void => resolve(this));
}

/** Has `whenReady` wait for a job, which must not reject. */
export function prepare(job: Promise<void>): void {
  const counted = job.then((): void => {
    jobs.delete(counted);
    if (!jobs.size) then = undefined;
  });
  jobs.add(counted);
  then = resolveWhenReady;
}
