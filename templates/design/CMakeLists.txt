cmake_minimum_required(VERSION 3.20)
project(my_design LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()

find_package(pqcsim 0.1 REQUIRED)
pqcsim_add_design(my_design design.cpp)
