# Gives TARGET these sources. With IKLAB_UNITY on, all that have the same UNIT are compiled as one.
function(iklab_unit target unit)
  target_sources(${target} PRIVATE ${ARGN})
  string(MAKE_C_IDENTIFIER "${unit}" group)
  set_source_files_properties(${ARGN} PROPERTIES UNITY_GROUP "${group}")
endfunction()

# The same, but shares the sources evenly among units NAME/0, NAME/1 and so on, of about KILOBYTES at the most.
function(iklab_small_units target name kilobytes)
  set(total 0)
  foreach(source IN LISTS ARGN)
    file(SIZE "${source}" size)
    math(EXPR total "${total} + ${size}")
  endforeach()
  set(before 0)
  foreach(source IN LISTS ARGN)
    file(SIZE "${source}" size)
    math(EXPR unit "(${before} + ${size} / 2) * (${total} / 1000 / ${kilobytes} + 1) / (${total} + 1)")
    iklab_unit(${target} ${name}/${unit} "${source}")
    math(EXPR before "${before} + ${size}")
  endforeach()
endfunction()

# Gives TARGET the sources in the listed folders and below them, and the project's warnings. With IKLAB_UNITY on, each
# folder, or group of folders written a+b, is compiled as one unit: Eigen is then parsed once for all of its files.
function(iklab_sources target)
  foreach(folders IN LISTS ARGN)
    string(REPLACE "+" ";" patterns "${folders}")
    list(TRANSFORM patterns REPLACE "^.+$" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.cpp")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns})
    iklab_unit(${target} "${folders}" ${sources})
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${IKLAB_UNITY} UNITY_BUILD_MODE GROUP)
  if(NOT IKLAB_UNITY)  # each file would otherwise parse these for itself
    target_precompile_headers(${target} PRIVATE <Eigen/Geometry> <filesystem> <fmt/format.h> <functional> <map>)
  endif()
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -fno-math-errno
                                           $<$<BOOL:${IKLAB_WARNINGS_AS_ERRORS}>:-Werror>)
  # Designated initialisers that leave the rest at their defaults are deliberate.
  target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
  # GCC collects no garbage in a unit's first gigabyte. That trades a little memory for a quicker build.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=1048576>)
endfunction()

# Parses these headers of the project once for all the units of TARGET. Without IKLAB_UNITY it does nothing, so that the
# `debug` preset shows whether each file includes what it uses.
function(iklab_precompile target)
  if(IKLAB_UNITY)
    list(TRANSFORM ARGN PREPEND "${PROJECT_SOURCE_DIR}/")
    target_precompile_headers(${target} PRIVATE ${ARGN})
  endif()
endfunction()

# For code whose speed nobody notices: it halves the time to build.
function(iklab_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:${IKLAB_LIGHT_OPTIMISATION}> $<$<CONFIG:Sanitize>:-Og>)
endfunction()

# Builds files into TARGET, where FUNCTION returns them. See embed.cmake.
function(iklab_embed target function)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/generated/${function}.cpp")
  list(JOIN ARGN "|" files)
  list(TRANSFORM ARGN REPLACE "^[a-z-]+=" "" OUTPUT_VARIABLE paths)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND ${CMAKE_COMMAND} "-DOUTPUT=${output}" "-DFUNCTION=${function}" "-DFILES=${files}"
            -P "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    DEPENDS ${paths} "${PROJECT_SOURCE_DIR}/cmake/embed.cmake"
    COMMENT "Embedding ${function}"
    VERBATIM)
  # A generated source waits for every library that its target links to, and the target's other sources wait for it. In
  # a target of its own it holds nothing up.
  add_library(iklab_${function} OBJECT "${output}")
  target_include_directories(iklab_${function} PRIVATE "${PROJECT_SOURCE_DIR}")
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:iklab_${function}>)
endfunction()

# Gives TARGET a function `const std::vector<TYPE>& FUNCTION()`, as HEADER declares it, which lists what the files that
# match the PATTERNS describe. A file NAME.cpp, or NAME_SUFFIX.cpp, defines `TYPE NAME_SUFFIX()`. The list is sorted by
# each entry's `order`, so adding or deleting such a file is all that it takes to add or remove an entry.
function(iklab_registry target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "FUNCTION;TYPE;SUFFIX;HEADER;UNIT" "PATTERNS")
  file(GLOB files CONFIGURE_DEPENDS ${arg_PATTERNS})
  set(declarations "")
  set(entries "")
  foreach(file IN LISTS files)
    get_filename_component(name "${file}" NAME_WE)
    string(REGEX REPLACE "_${arg_SUFFIX}$" "" name "${name}")
    string(APPEND declarations "${arg_TYPE} ${name}_${arg_SUFFIX}();\n")
    list(APPEND entries "${name}_${arg_SUFFIX}()")
  endforeach()
  list(JOIN entries ", " entries)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/generated/${arg_FUNCTION}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/registry.cpp.in" "${output}" @ONLY)
  iklab_unit(${target} "${arg_UNIT}" "${output}")
endfunction()
