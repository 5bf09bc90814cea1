cmake_minimum_required(VERSION 3.20)
project(xodr VERSION 0.1.0 LANGUAGES C)

option(XODR_TESTS "Build the C tests" OFF)
option(XODR_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(XODR_FUZZ "Build the libFuzzer target; needs Clang" OFF)

set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

# Most distributions still carry libxml2 2.9. The toolchain script then builds a recent one into the user's cache.
find_package(libxml2 2.15 CONFIG QUIET)
if(NOT libxml2_FOUND)
  find_program(NODE node)
  if(NODE)
    execute_process(COMMAND ${NODE} ${PROJECT_SOURCE_DIR}/scripts/toolchain/native-libxml2.mjs OUTPUT_VARIABLE prefix)
    find_package(libxml2 2.15 CONFIG QUIET PATHS ${prefix} NO_DEFAULT_PATH)
  endif()
  if(NOT libxml2_FOUND)
    message(FATAL_ERROR "libxml2 2.15 or later is needed. Name its prefix in CMAKE_PREFIX_PATH, or install Node to have it built.")
  endif()
endif()

# Without contraction, native and wasm builds round alike.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno)
if(XODR_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()
if(XODR_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(EMSCRIPTEN)
  add_compile_options(-O3 -fno-unroll-loops -flto -msimd128 -mbulk-memory -mnontrapping-fptoint)
else()
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS xodr/src/*.c)
# Only wasm trims libxml2, to keep the download small.
set(substitutes ${PROJECT_SOURCE_DIR}/xodr/src/xml/substitutes.c)
set(refused_declarations ${PROJECT_SOURCE_DIR}/xodr/src/xml/refused_declarations.c)
list(REMOVE_ITEM sources ${refused_declarations})
if(EMSCRIPTEN)
  # On the web, workers take the place of threads, and the cache is the browser's.
  list(FILTER sources EXCLUDE REGEX "/(load/threads|model/compiled)\\.c$")
else()
  list(REMOVE_ITEM sources ${substitutes})
  # A compiled map opens only in a build with the same fingerprint.
  file(GLOB_RECURSE inputs CONFIGURE_DEPENDS xodr/*.c xodr/*.h)
  set(tools "${CMAKE_C_COMPILER_ID}-${CMAKE_C_COMPILER_VERSION}-${CMAKE_SYSTEM_PROCESSOR}-${libxml2_VERSION}")
  add_custom_command(OUTPUT build_fingerprint.c DEPENDS ${inputs} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DTOOLS=${tools} -P ${PROJECT_SOURCE_DIR}/xodr/fingerprint.cmake)
  list(APPEND sources ${PROJECT_BINARY_DIR}/build_fingerprint.c)
  find_package(Threads REQUIRED)
endif()
add_library(xodr_objects OBJECT ${sources})
target_include_directories(xodr_objects PUBLIC xodr/include xodr/src)
target_link_libraries(xodr_objects PUBLIC LibXml2::LibXml2 m ${CMAKE_THREAD_LIBS_INIT})

if(EMSCRIPTEN)
  # Code is built for speed only as far as the profile asks for it. That keeps the download within its cap.
  set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS -Oz)
  function(optimise level)
    list(JOIN ARGN "|" names)
    list(FILTER sources INCLUDE REGEX "/xodr/src/(${names})\\.c$")
    set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS ${level})
  endfunction()
  optimise(-Os
    "base/(array|number|text)" "geom/.*" "xml/(sax|tape|utf8)" "model/(lateral_profile|map|placement|stations|vocabulary)"
    "parse/(attributes|parser|read_lanes|read_marks)" compile/lane_records "query/(index|points)"
    "route/(graph|router|ways)" "mesh/(buffers|junction_fill|lanes|marks|mesher)" rules/conflicts
    "guide/(bends|memos)" "check/.*" "compare/.*")
  optimise(-O3
    "geom/(curve|packet|rtree)" model/surface "query/(batch|locate)" guide/frame "export/.*" "terrain/.*" "sketch/(draft|drape|fit|spline)" "traffic/.*" "sim/.*"
    "document/(elements|spans|tokens)")
  # These parts of the simulation run at most a few times a second.
  optimise(-Os "sim/(conflict_points|ego_horizon|held_lights|known_route|lane_walk|lanes_beside|solid_shapes|solids|tracked)"
    "sim/(known_conflicts|follower/.*)")
  optimise(-Os "scenario/play/.*")
  optimise(-O3 "scenario/play/(actions|moving|spot|storyboard|triggers)")
  add_subdirectory(wasm)
  return()
endif()

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Shared, so that it exports the xodr_ names alone and hides a static libxml2 from the program's own.
add_library(xodr SHARED $<TARGET_OBJECTS:xodr_objects>)
add_library(xodr::xodr ALIAS xodr)
target_include_directories(xodr PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/xodr/include> $<INSTALL_INTERFACE:include>)
target_link_libraries(xodr PRIVATE LibXml2::LibXml2 Threads::Threads PUBLIC m) # the headers' vector functions need libm
target_link_options(xodr PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
set_target_properties(xodr PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

install(TARGETS xodr EXPORT xodr)
install(DIRECTORY xodr/include/xodr TYPE INCLUDE PATTERN unstable EXCLUDE)
install(EXPORT xodr NAMESPACE xodr:: FILE xodr-config.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/xodr)
write_basic_package_version_file(xodr-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/xodr-config-version.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/xodr)

# The file finds the prefix from its own place, so it still holds after `cmake --install --prefix`.
file(RELATIVE_PATH prefix_from_pc_file ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH libdir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_LIBDIR})
file(RELATIVE_PATH includedir_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(xodr/xodr.pc.in xodr.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/xodr.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(XODR_TESTS)
  enable_testing()
  add_subdirectory(tests/c)
endif()
if(XODR_FUZZ)
  add_executable(fuzz tests/fuzz/fuzz.c tests/fuzz/exercise.c tests/fuzz/exercise_document.c)
  add_executable(fuzz_scenario tests/fuzz/fuzz_scenario.c tests/fuzz/exercise_scenario.c)
  foreach(target fuzz fuzz_scenario)
    target_sources(${target} PRIVATE tests/fuzz/mutator.c)
    target_link_libraries(${target} PRIVATE xodr_objects)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  endforeach()
endif()
