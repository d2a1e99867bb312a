# All that a view of the scene is, short of drawing it. It needs no window, so it is tested without one.
add_library(iklab_view STATIC)
iklab_sources(iklab_view workbench+viewport studies+lessons+live)
file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/lessons/*.json")
iklab_embed(iklab_view lesson_files ${lessons})
iklab_embed(iklab_view glossary_files "${PROJECT_SOURCE_DIR}/assets/glossary.json")
target_compile_options(iklab_view PRIVATE $<$<CONFIG:Release>:-O2>)
target_link_libraries(iklab_view PUBLIC iklab::core glm::glm PRIVATE nlohmann_json::nlohmann_json PkgConfig::assimp)

add_executable(iklab)
iklab_sources(iklab gl+widgets+panels drawer+teaching+shell motion+body+learned+cli)
iklab_optimise_lightly(iklab)
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
iklab_embed(iklab shader_files ${shaders})
iklab_embed(iklab font_files regular=${FONT_REGULAR} bold=${FONT_BOLD} italic=${FONT_ITALIC} symbols=${FONT_SYMBOLS} mono=${FONT_MONO})
target_compile_definitions(iklab PRIVATE IKLAB_VERSION="${PROJECT_VERSION}" GLFW_INCLUDE_NONE EGL_NO_X11)
target_include_directories(iklab SYSTEM PRIVATE "${IMGUI_BACKENDS_DIR}")
target_link_libraries(iklab PRIVATE iklab_view CLI11::CLI11 PkgConfig::imgui PkgConfig::stb PkgConfig::egl GIF::GIF glfw glad
                                    ${CMAKE_DL_LIBS})
