# Gives the program its icon and its manifest, and builds the launcher that terminals run.
set(here "${CMAKE_CURRENT_LIST_DIR}")
set(icon "${PROJECT_BINARY_DIR}/iklab.ico")
find_program(RSVG_PROGRAM rsvg-convert REQUIRED)
find_program(CONVERT_PROGRAM convert REQUIRED)
add_custom_command(
  OUTPUT "${icon}"
  COMMAND "${RSVG_PROGRAM}" --width 256 --output icon.png "${PROJECT_SOURCE_DIR}/assets/desktop/iklab.svg"
  COMMAND "${CONVERT_PROGRAM}" icon.png -define icon:auto-resize=256,48,32,16 "${icon}"
  DEPENDS "${PROJECT_SOURCE_DIR}/assets/desktop/iklab.svg"
  VERBATIM)
configure_file("${here}/iklab.rc.in" iklab.rc @ONLY)
set_source_files_properties("${CMAKE_CURRENT_BINARY_DIR}/iklab.rc" PROPERTIES OBJECT_DEPENDS "${icon};${here}/iklab.manifest")
target_sources(iklab PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/iklab.rc")
set_target_properties(iklab PROPERTIES WIN32_EXECUTABLE ON)
target_link_options(iklab PRIVATE -s)

add_executable(iklab_launcher)
iklab_sources(iklab_launcher platform/launcher)
set_target_properties(iklab_launcher PROPERTIES OUTPUT_NAME iklab SUFFIX .com LINK_OPTIONS "-static;-s")
add_dependencies(iklab iklab_launcher)
