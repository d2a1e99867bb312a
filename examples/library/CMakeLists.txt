cmake_minimum_required(VERSION 3.22)
project(branches CXX)

if(IKLAB_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(iklab GIT_REPOSITORY "${IKLAB_GIT_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(iklab)
else()
  find_package(iklab 0.1 REQUIRED)
endif()

add_executable(branches main.cpp)
target_link_libraries(branches PRIVATE iklab::core)
