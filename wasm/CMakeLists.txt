# Standalone wasm, without Emscripten's JavaScript: web/core/instance.ts is the whole loader.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_executable(laneway ${sources})
target_compile_options(laneway PRIVATE -Oz) # only the boundary's own files
set_target_properties(laneway PROPERTIES SUFFIX .wasm)
target_link_libraries(laneway PRIVATE xodr_objects)
target_link_options(laneway PRIVATE
  -O3 -flto -msimd128 -mbulk-memory -mnontrapping-fptoint --no-entry
  -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0
  -sSTACK_SIZE=262144 -sINITIAL_MEMORY=1048576 -sMAXIMUM_MEMORY=2147483648)
