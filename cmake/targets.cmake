# Gives TARGET the sources in the listed folders, and the project's warnings. With IKLAB_UNITY on, each
# folder, or group of folders written a+b, is compiled as one unit: Eigen is then parsed once for all of its files.
function(iklab_sources target)
  foreach(folders IN LISTS ARGN)
    string(REPLACE "+" ";" patterns "${folders}")
    list(TRANSFORM patterns REPLACE "^.+$" "${CMAKE_CURRENT_SOURCE_DIR}/\\0/*.cpp")
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER "${folders}" group)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP "${group}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${IKLAB_UNITY} UNITY_BUILD_MODE GROUP)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wshadow -Wpedantic -fno-math-errno
                                           $<$<BOOL:${IKLAB_WARNINGS_AS_ERRORS}>:-Werror>)
  # Designated initialisers that leave the rest at their defaults are deliberate.
  target_compile_options(${target} PRIVATE -Wno-missing-field-initializers)
endfunction()

# For code whose speed nobody notices: it halves the time to build.
function(iklab_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-Og>)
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
  target_sources(${target} PRIVATE "${output}")
  set_source_files_properties("${output}" PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
