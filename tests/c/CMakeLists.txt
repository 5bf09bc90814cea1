file(GLOB tests CONFIGURE_DEPENDS test_*.c)
file(GLOB_RECURSE fixtures CONFIGURE_DEPENDS ../fixtures/*.xodr)
# The tests of scenarios find their own map.
list(FILTER fixtures EXCLUDE REGEX /fixtures/scenarios/)

add_library(test_support OBJECT check.c ../fuzz/exercise.c ../fuzz/exercise_document.c ../fuzz/exercise_scenario.c)
target_link_libraries(test_support PUBLIC xodr_objects)
target_include_directories(test_support PUBLIC ../fuzz)

foreach(source ${tests})
  get_filename_component(name ${source} NAME_WE)
  # It needs the GNU linker's --wrap.
  if(name STREQUAL test_out_of_memory AND APPLE)
    continue()
  endif()
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support xodr_objects)
  add_test(NAME ${name} COMMAND ${name} ${fixtures})
endforeach()

if(TARGET test_out_of_memory)
  target_link_options(test_out_of_memory PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc)
endif()
