cmake_minimum_required(VERSION 3.20)
project(xodr_examples C)

find_package(xodr 0.1 REQUIRED)
foreach(example carla_lane drive_town)
  add_executable(${example} ${example}.c)
  target_link_libraries(${example} PRIVATE xodr::xodr)
endforeach()
