add_library(iklab_test_support STATIC)
iklab_sources(iklab_test_support support)
iklab_optimise_lightly(iklab_test_support)
target_include_directories(iklab_test_support SYSTEM PRIVATE "${URDFDOM_INCLUDE_DIR}" "${URDFDOM_HEADERS_DIR}")
target_compile_definitions(iklab_test_support PUBLIC IKLAB_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
target_link_libraries(iklab_test_support PUBLIC iklab::core PkgConfig::kdl PRIVATE "${URDFDOM_LIBRARY}")

function(iklab_test_program name library)
  add_executable(${name})
  iklab_sources(${name} ${ARGN})
  iklab_optimise_lightly(${name})
  target_link_libraries(${name} PRIVATE ${library} iklab_test_support GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST)
endfunction()

include(GoogleTest)
iklab_test_program(core_tests iklab::core kinematics+ik+body+learning derivation+io+motion collision editor+shipped)
target_link_libraries(core_tests PRIVATE iklab_reference)
if(NOT IKLAB_BUILD_APP OR CMAKE_CROSSCOMPILING)
  return()
endif()
# With paths as its arguments, it takes those robots through every round trip.
add_executable(round_trips)
iklab_sources(round_trips round_trips)
iklab_optimise_lightly(round_trips)
target_link_libraries(round_trips PRIVATE iklab_test_support)
add_library(iklab_hand STATIC)
iklab_sources(iklab_hand hand)
iklab_optimise_lightly(iklab_hand)
target_link_libraries(iklab_hand PUBLIC iklab_app)
iklab_test_program(app_tests iklab_hand app)
target_link_libraries(app_tests PRIVATE PNG::PNG)

if(CMAKE_SYSTEM_NAME STREQUAL Linux)  # it asks the GNU C library for the size of the heap
  add_executable(storm)
  iklab_sources(storm storm)
  iklab_optimise_lightly(storm)
  target_link_libraries(storm PRIVATE iklab_hand)
  add_test(NAME storm COMMAND storm 3000)
  set_tests_properties(storm PROPERTIES TIMEOUT 600 COST 100)
endif()

# These run the finished program from outside, as its users do.
file(GLOB outside_tests CONFIGURE_DEPENDS cli/test_*.py exports/test_*.py window/test_*.py)
if(APPLE)  # the window is driven through X11
  list(FILTER outside_tests EXCLUDE REGEX "/window/")
endif()
foreach(file IN LISTS outside_tests)
  get_filename_component(name "${file}" NAME_WE)
  add_test(NAME ${name} COMMAND "${PYTHON_PROGRAM}" -B "${file}" -v)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "IKLAB=$<TARGET_FILE:iklab>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/cli" TIMEOUT 600 COST 100)
endforeach()

# The Python package is tested as it is installed.
add_test(NAME install_python COMMAND "${CMAKE_COMMAND}" --install "${PROJECT_BINARY_DIR}" --component python
                                     --prefix "${PROJECT_BINARY_DIR}/site-packages")
set_tests_properties(install_python PROPERTIES FIXTURES_SETUP python_package)
file(GLOB python_tests CONFIGURE_DEPENDS python/test_*.py)
foreach(file IN LISTS python_tests)
  get_filename_component(name "${file}" NAME_WE)
  add_test(NAME python_${name} COMMAND "${PYTHON_PROGRAM}" -B "${file}" -v)
  set_tests_properties(python_${name} PROPERTIES ENVIRONMENT "PYTHONPATH=${PROJECT_BINARY_DIR}/site-packages"
                                                 FIXTURES_REQUIRED python_package TIMEOUT 600)
endforeach()

add_executable(iklab_benchmark)
iklab_sources(iklab_benchmark benchmark)
iklab_optimise_lightly(iklab_benchmark)
target_link_libraries(iklab_benchmark PRIVATE iklab_app iklab_test_support benchmark::benchmark)
