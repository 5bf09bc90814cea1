// Marks a function for export from a wasm module.
//
// Each file in wasm/modules declares one module, by a line `EXPORT(name);` for each of its functions. The linker takes
// its exports from those lines, and scripts/boundary generates their TypeScript from the headers that declare them.
// A module that includes the file of another has that one's exports too.
#pragma once

#define EXPORT(name) _Static_assert(sizeof &(name), #name " must be declared")
