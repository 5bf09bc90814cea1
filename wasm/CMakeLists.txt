# Builds one standalone wasm module for each file in modules/. None needs Emscripten's JavaScript, because
# web/core/instance.ts is the whole loader. The linker keeps only the code that a module's exports reach.
file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(boundary_objects OBJECT ${sources})
# The library's private headers are not on this path, so the boundary cannot include them.
target_include_directories(boundary_objects PRIVATE ${PROJECT_SOURCE_DIR}/xodr/include)
target_compile_options(boundary_objects PRIVATE -Oz)

# These parts of libxml2 are left out, in favour of their substitutes.
file(READ ${substitutes} text)
string(REGEX MATCHALL "\nINSTEAD_OF\\([A-Za-z0-9]+" wraps "${text}")
list(TRANSFORM wraps REPLACE "\nINSTEAD_OF\\(" "LINKER:--wrap=")

file(GLOB declarations CONFIGURE_DEPENDS modules/*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${declarations} ${substitutes})
foreach(declaration ${declarations})
  get_filename_component(module ${declaration} NAME_WE)
  file(READ ${declaration} text)
  if(text MATCHES "\n#include \"([a-z]+\\.h)\"")
    file(READ modules/${CMAKE_MATCH_1} included)
    string(APPEND text "${included}")
  endif()
  string(REGEX MATCHALL "\nEXPORT\\([a-z0-9_]+" exports "${text}")
  list(TRANSFORM exports REPLACE "\nEXPORT\\(" "_")
  list(JOIN exports "," exports)

  add_executable(${module} $<TARGET_OBJECTS:boundary_objects>)
  set_target_properties(${module} PROPERTIES SUFFIX .wasm)
  target_link_libraries(${module} PRIVATE xodr_objects)
  # emmalloc is 2.5 kB smaller gzipped than the default allocator, and the model's few large arrays need no more.
  target_link_options(${module} PRIVATE
    -O3 -flto -msimd128 -mbulk-memory -mnontrapping-fptoint --no-entry
    -sSTANDALONE_WASM -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sABORTING_MALLOC=0 -sMALLOC=emmalloc
    -sSTACK_SIZE=262144 -sINITIAL_MEMORY=1048576 -sMAXIMUM_MEMORY=2147483648
    -sEXPORTED_FUNCTIONS=_malloc,_free,${exports} ${wraps})
endforeach()
set_target_properties(core PROPERTIES OUTPUT_NAME laneway)

# The core is in the first download. Less inlining across files saves 4 kB there, and costs no time that can be measured.
target_sources(core PRIVATE ${refused_declarations})
target_link_options(core PRIVATE LINKER:-mllvm,-inline-threshold=20
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=40,--flexible-inline-max-function-size=2,-Oz)
