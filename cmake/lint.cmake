# Units that are never built: they tell scripts/lint what to give clang-tidy. Most of its time goes on Eigen and the
# standard library, once for each unit, so there are as few as the programs' `main` functions allow.
function(iklab_lint_unit name sources)
  add_library(lint_${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  set_target_properties(lint_${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  foreach(like IN ITEMS iklab_app iklab_platform iklab_test_support)
    target_compile_definitions(lint_${name} PRIVATE $<TARGET_PROPERTY:${like},COMPILE_DEFINITIONS>)
  endforeach()
  target_link_libraries(lint_${name} PRIVATE iklab_app iklab_test_support GTest::gmock benchmark::benchmark FastFloat::fast_float
                                             iklab_stb PkgConfig::minizip PkgConfig::yaml)
  target_include_directories(lint_${name} SYSTEM PRIVATE "${URDFDOM_INCLUDE_DIR}" "${URDFDOM_HEADERS_DIR}")
endfunction()

foreach(folder IN ITEMS core app python tests tests/storm tests/round_trips)
  get_filename_component(name ${folder} NAME)
  file(GLOB_RECURSE ${name}_sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.cpp")
endforeach()
# The programs that drive MuJoCo and simavr are compiled by scripts/consumers.py.
list(FILTER tests_sources EXCLUDE REGEX "/tests/(storm|round_trips|consumers)/[a-z_]+.cpp$")
# What is only for the browser or for Windows needs their headers, and is left to scripts/lint-dist.
foreach(sources IN ITEMS core_sources app_sources)
  list(FILTER ${sources} EXCLUDE REGEX "/platform/(web|windows|launcher)/")
endforeach()
iklab_lint_unit(app "${app_sources}")
iklab_lint_unit(core "${core_sources};${round_trips_sources}")
iklab_lint_unit(tests "${tests_sources}")
iklab_lint_unit(storm "${storm_sources}")
iklab_lint_unit(python "${python_sources}")
target_link_libraries(lint_python PRIVATE iklab_python_headers)
