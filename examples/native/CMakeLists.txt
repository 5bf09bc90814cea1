cmake_minimum_required(VERSION 3.20)
project(carla_lane C)

find_package(xodr 0.1 REQUIRED)
add_executable(carla_lane carla_lane.c)
target_link_libraries(carla_lane PRIVATE xodr::xodr)
