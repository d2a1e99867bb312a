# All of the program but `main`. It is a library so that the tests and the storm can drive it too.
add_library(iklab_app STATIC)
iklab_optimise_lightly(iklab_app)
iklab_sources(iklab_app files+draw+gl+widgets+live frame+robot shell+cli)

add_library(iklab_platform STATIC)
iklab_optimise_lightly(iklab_platform)
iklab_unit(iklab_platform platform platform/clipboard.cpp)
if(EMSCRIPTEN)
  iklab_sources(iklab_platform platform/web)
else()
  iklab_sources(iklab_platform platform/desktop+platform/${IKLAB_SYSTEM})
endif()
target_compile_definitions(iklab_platform PUBLIC GLFW_INCLUDE_NONE)
target_link_libraries(iklab_platform PUBLIC iklab::core imgui glfw)
if(egl_FOUND)
  target_compile_definitions(iklab_platform PRIVATE IKLAB_HAS_EGL EGL_NO_X11)
  target_link_libraries(iklab_platform PRIVATE PkgConfig::egl)
endif()

# Each folder in views/ is a view, and is found by its file NAME_view.cpp. It is compiled in small units, so that a
# change to it is quick to build. Each unit costs about four seconds whatever is in it, so views that use few templates
# have larger ones.
set(light_views learning lessons motion solvers)
file(GLOB shared_by_views CONFIGURE_DEPENDS views/*.cpp)
iklab_unit(iklab_app shell+cli ${shared_by_views})
iklab_registry(iklab_app FUNCTION view_types TYPE ViewType SUFFIX view
               HEADER app/views/view.h PATTERNS views/*/*_view.cpp UNIT shell+cli)
file(GLOB view_files CONFIGURE_DEPENDS views/*/*_view.cpp)
foreach(view_file IN LISTS view_files)
  get_filename_component(folder "${view_file}" DIRECTORY)
  get_filename_component(view "${folder}" NAME)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  if(CMAKE_CROSSCOMPILING)  # a package is built whole
    iklab_unit(iklab_app views ${sources})
  elseif(view IN_LIST light_views)
    iklab_small_units(iklab_app views/${view} 44 ${sources})
  else()
    iklab_small_units(iklab_app views/${view} 27 ${sources})
  endif()
  # A view with pages declares `NAME_pages()` in NAME.h, as a list of `NamePageType`.
  if(IS_DIRECTORY "${folder}/pages")
    string(SUBSTRING ${view} 0 1 initial)
    string(SUBSTRING ${view} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    list(GET sources 0 first)
    get_source_file_property(first_unit "${first}" UNITY_GROUP)
    iklab_registry(iklab_app FUNCTION ${view}_pages TYPE ${initial}${rest}PageType SUFFIX page
                   HEADER app/views/${view}/${view}.h PATTERNS "${folder}/pages/*_page.cpp" UNIT ${first_unit})
  endif()
endforeach()

target_precompile_headers(iklab_app PRIVATE <Eigen/Geometry> <filesystem> <fmt/format.h> <fmt/ranges.h> <functional>
                                            <glm/glm.hpp> <imgui.h> <map> <mutex> <nlohmann/json.hpp> <variant>)
iklab_precompile(iklab_app app/views/view.h app/widgets/controls.h)

file(GLOB lessons CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/lessons/*.json")
iklab_embed(iklab_app lesson_files ${lessons})
file(GLOB units CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/units/*.json")
iklab_embed(iklab_app unit_files ${units})
file(GLOB decks CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/decks/*.json")
iklab_embed(iklab_app deck_files ${decks})
iklab_embed(iklab_app goal_files "${PROJECT_SOURCE_DIR}/assets/questions.json")
iklab_embed(iklab_app glossary_files "${PROJECT_SOURCE_DIR}/assets/glossary.json")
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
iklab_embed(iklab_app shader_files ${shaders})
iklab_embed(iklab_app font_files regular=${FONT_REGULAR} bold=${FONT_BOLD} italic=${FONT_ITALIC} symbols=${FONT_SYMBOLS} mono=${FONT_MONO})

target_compile_definitions(iklab_app PRIVATE IKLAB_VERSION="${PROJECT_VERSION}" IKLAB_PAGE_ADDRESS="${IKLAB_PAGE_ADDRESS}")
target_link_libraries(iklab_app PUBLIC iklab_platform glm::glm nlohmann_json::nlohmann_json glad
                                PRIVATE iklab_stb CLI11::CLI11 PNG::PNG GIF::GIF ZLIB::ZLIB ${CMAKE_DL_LIBS})

add_executable(iklab)
iklab_sources(iklab main)
target_link_libraries(iklab PRIVATE iklab_app)
if(EMSCRIPTEN)
  include(../packaging/web.cmake)
elseif(WIN32)
  include(../packaging/windows/program.cmake)
endif()
