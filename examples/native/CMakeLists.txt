cmake_minimum_required(VERSION 3.20)
project(xodr_examples C)

find_package(xodr 0.1 REQUIRED)
add_executable(carla_lane carla_lane.c)
target_link_libraries(carla_lane PRIVATE xodr::xodr)
add_executable(drive_town drive_town.c planning.c directions.c driving.c)
target_link_libraries(drive_town PRIVATE xodr::xodr)
