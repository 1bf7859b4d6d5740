cmake_minimum_required(VERSION 3.20)
project(my_design LANGUAGES CXX)

find_package(pqcsim 0.1 REQUIRED)
pqcsim_add_design(my_design design.cpp)
