# Gives TARGET the sources in the listed folders, and the project's warnings. Each folder is compiled as one
# unit when IKLAB_UNITY is on: Eigen is then parsed once per folder and not once per file.
function(iklab_sources target)
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    target_sources(${target} PRIVATE ${sources})
    string(MAKE_C_IDENTIFIER "${folder}" group)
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
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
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
