# The solvers are a target of their own only so that they alone get the slowest, most thorough optimisation.
add_library(iklab_solvers OBJECT)
file(GLOB ik_interface CONFIGURE_DEPENDS ik/*.cpp)
iklab_unit(iklab_solvers ik/prioritized+ik/parallel ${ik_interface})
iklab_sources(iklab_solvers math+ik/fast model kinematics collision ik/analytic ik/iterative ik/serial+motion+learning
              ik/prioritized+ik/parallel ik/batch ik/lanes)
iklab_registry(iklab_solvers FUNCTION closed_form_families TYPE ClosedFormFamily SUFFIX family
               HEADER core/ik/analytic/closed_form.h PATTERNS ik/analytic/families/*.cpp UNIT ik/analytic)
iklab_registry(iklab_solvers FUNCTION iterative_methods TYPE IterativeMethod SUFFIX method
               HEADER core/ik/iterative/method.h PATTERNS ik/iterative/methods/*.cpp UNIT ik/iterative)
# Eigen would handle a vector of three as a pair and a single, and reading it back as a pair then stalls.
target_compile_definitions(iklab_solvers PRIVATE EIGEN_UNALIGNED_VECTORIZE=0)
target_include_directories(iklab_solvers PUBLIC "${PROJECT_SOURCE_DIR}")
target_link_libraries(iklab_solvers PUBLIC Eigen3::Eigen fmt::fmt PRIVATE iklab::fcl FastFloat::fast_float)

add_library(iklab_core STATIC $<TARGET_OBJECTS:iklab_solvers>)
# The lanes once more, for the processors that have AVX2. GCC cannot align the stack for it on Windows.
if(IKLAB_SYSTEM STREQUAL posix AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$")
  add_library(iklab_wide_lanes OBJECT)
  iklab_sources(iklab_wide_lanes ik/lanes)
  set_target_properties(iklab_wide_lanes PROPERTIES POSITION_INDEPENDENT_CODE ON DISABLE_PRECOMPILE_HEADERS ON)
  target_include_directories(iklab_wide_lanes PRIVATE "${PROJECT_SOURCE_DIR}")
  target_compile_definitions(iklab_wide_lanes PRIVATE IKLAB_WIDE_LANES)
  target_compile_options(iklab_wide_lanes PRIVATE -mavx2 -mfma -ffp-contract=fast)
  target_compile_definitions(iklab_solvers PRIVATE IKLAB_HAS_WIDE_LANES)
  target_sources(iklab_core PRIVATE $<TARGET_OBJECTS:iklab_wide_lanes>)
endif()
add_library(iklab::core ALIAS iklab_core)
set_target_properties(iklab_core PROPERTIES EXPORT_NAME core)
iklab_sources(iklab_core scene+analysis+editor algebra+derivation io+meshes io/xacro io/mjcf+io/rigs)
# What is behind the installed header is a unit of its own, so that none of it is linked into the program.
iklab_sources(iklab_core library)
# A system's own headers define too many macros to share a unit with anything else.
iklab_sources(iklab_core platform/${IKLAB_SYSTEM})
if(EMSCRIPTEN)  # its files are POSIX's, in memory
  iklab_unit(iklab_core platform/web platform/posix/files.cpp)
endif()
iklab_registry(iklab_core FUNCTION described_formats TYPE Format SUFFIX format
               HEADER core/io/format.h PATTERNS io/formats/*.cpp UNIT io+meshes)
iklab_optimise_lightly(iklab_core)
file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/presets/*.json")
iklab_embed(iklab_core preset_files ${presets})
file(GLOB templates CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/code/*.in")
iklab_embed(iklab_core code_templates ${templates})

# In this tree every header can be included. Once installed there is only iklab/iklab.h, which needs no Eigen.
target_include_directories(iklab_core PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>"
                                             "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
target_compile_features(iklab_core PUBLIC cxx_std_20)
target_link_libraries(iklab_core
  PUBLIC $<BUILD_INTERFACE:Eigen3::Eigen> fmt::fmt Threads::Threads PkgConfig::tinyxml2
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ICU::i18n ICU::uc iklab::fcl iklab::assimp
          PkgConfig::minizip PkgConfig::yaml)

# So that the library can go into a shared one, such as the Python module. No function is replaced from outside, which
# lets the compiler inline as it would in a program.
if(IKLAB_SYSTEM STREQUAL posix)
  foreach(target IN ITEMS iklab_solvers iklab_core iklab_preset_files iklab_code_templates)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  endforeach()
endif()

# The plain solvers that the tuned ones are tested against. Only the tests build them.
add_library(iklab_reference STATIC EXCLUDE_FROM_ALL)
iklab_sources(iklab_reference ik/reference)
iklab_optimise_lightly(iklab_reference)
target_link_libraries(iklab_reference PUBLIC iklab::core)
