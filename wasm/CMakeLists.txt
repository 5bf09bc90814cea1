# Standalone wasm, without Emscripten's JavaScript: web/core/instance.ts is the whole loader.
# All but the first are fetched on demand, so that a page which only shows a map does not download them.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(laneway ${sources})
add_executable(sim common.c json.c sim/exports.c sim/math.c)
add_executable(export common.c json.c export/exports.c)
add_executable(geometry common.c json.c geometry/exports.c)
add_executable(terrain common.c json.c terrain/exports.c)
foreach(module laneway sim export geometry terrain)
  target_compile_options(${module} PRIVATE -Oz) # only the boundary's own files
  set_target_properties(${module} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${module} PRIVATE xodr_objects)
  target_link_options(${module} PRIVATE
    -O3 -flto -msimd128 -mbulk-memory -mnontrapping-fptoint --no-entry
    -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0
    -sSTACK_SIZE=262144 -sINITIAL_MEMORY=1048576 -sMAXIMUM_MEMORY=2147483648)
endforeach()
