# All of the program but `main`. It is a library so that the tests and the storm can drive it too.
add_library(iklab_app STATIC)
iklab_optimise_lightly(iklab_app)
iklab_sources(iklab_app platform+draw+gl+widgets+live+frame+robot shell+cli)

# Each folder in views/ is a view, and is found by its file NAME_view.cpp. It is compiled in small units, so that a
# change to it is quick to build. Each unit costs about four seconds whatever is in it, so views that use few templates
# have larger ones.
set(light_views learning motion solvers)
file(GLOB shared_by_views CONFIGURE_DEPENDS views/*.cpp)
iklab_unit(iklab_app shell+cli ${shared_by_views})
iklab_registry(iklab_app FUNCTION view_types TYPE ViewType SUFFIX view
               HEADER app/views/view.h PATTERNS views/*/*_view.cpp UNIT shell+cli)
file(GLOB view_files CONFIGURE_DEPENDS views/*/*_view.cpp)
foreach(view_file IN LISTS view_files)
  get_filename_component(folder "${view_file}" DIRECTORY)
  get_filename_component(view "${folder}" NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(view IN_LIST light_views)
    iklab_small_units(iklab_app views/${view} 44 ${sources})
  else()
    iklab_small_units(iklab_app views/${view} 27 ${sources})
  endif()
  # A view with pages declares `NAME_pages()` in NAME.h, as a list of `NamePageType`.
  if(IS_DIRECTORY "${folder}/pages")
    string(SUBSTRING ${view} 0 1 initial)
    string(SUBSTRING ${view} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    iklab_registry(iklab_app FUNCTION ${view}_pages TYPE ${initial}${rest}PageType SUFFIX page
                   HEADER app/views/${view}/${view}.h PATTERNS "${folder}/pages/*_page.cpp" UNIT views/${view}/0)
  endif()
endforeach()

target_precompile_headers(iklab_app PRIVATE <Eigen/Geometry> <filesystem> <fmt/format.h> <fmt/ranges.h> <functional>
                                            <glm/glm.hpp> <imgui.h> <map> <mutex> <nlohmann/json.hpp> <variant>)
iklab_precompile(iklab_app app/views/view.h app/widgets/controls.h)

file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/lessons/*.json")
iklab_embed(iklab_app lesson_files ${lessons})
iklab_embed(iklab_app glossary_files "${PROJECT_SOURCE_DIR}/assets/glossary.json")
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
iklab_embed(iklab_app shader_files ${shaders})
iklab_embed(iklab_app font_files regular=${FONT_REGULAR} bold=${FONT_BOLD} italic=${FONT_ITALIC} symbols=${FONT_SYMBOLS} mono=${FONT_MONO})

target_compile_definitions(iklab_app PUBLIC GLFW_INCLUDE_NONE PRIVATE IKLAB_VERSION="${PROJECT_VERSION}")
target_link_libraries(iklab_app PUBLIC iklab::core glm::glm nlohmann_json::nlohmann_json imgui glfw glad
                                PRIVATE CLI11::CLI11 PNG::PNG GIF::GIF ${CMAKE_DL_LIBS})
if(egl_FOUND)
  target_compile_definitions(iklab_app PRIVATE IKLAB_HAS_EGL EGL_NO_X11)
  target_link_libraries(iklab_app PRIVATE PkgConfig::egl)
endif()

add_executable(iklab)
iklab_sources(iklab main)
target_link_libraries(iklab PRIVATE iklab_app)
