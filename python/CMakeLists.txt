# The Python package. `cmake --install build --component python --prefix FOLDER` lays it out as a wheel has it.
#
# The module needs only an interpreter's headers, so a build folder can serve one Python after another, and compiles
# just this one unit again.
set(python_headers "${IKLAB_PYTHON_HEADERS}")
if(NOT python_headers)
  execute_process(COMMAND "${PYTHON_PROGRAM}" -c "import sysconfig; print(sysconfig.get_config_var('INCLUDEPY'))"
                  OUTPUT_VARIABLE python_headers OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
endif()
find_path(python_h Python.h PATHS ${python_headers} NO_DEFAULT_PATH NO_CACHE)
find_path(pybind11_h pybind11/pybind11.h HINTS ${python_headers} NO_CACHE)
if(NOT python_h OR NOT pybind11_h)
  message(FATAL_ERROR "The Python module needs the headers of Python and of pybind11. Run: scripts/packages python")
endif()

add_library(iklab_python_headers INTERFACE)
target_include_directories(iklab_python_headers SYSTEM INTERFACE "${python_h}" "${pybind11_h}")
target_compile_definitions(iklab_python_headers INTERFACE IKLAB_VERSION="${PROJECT_VERSION}"
                                                          IKLAB_PAGE_ADDRESS="${IKLAB_PAGE_ADDRESS}")

add_library(iklab_python MODULE)
iklab_sources(iklab_python bindings)
iklab_optimise_lightly(iklab_python)
target_link_libraries(iklab_python PRIVATE iklab::core iklab_python_headers)
set_target_properties(iklab_python PROPERTIES OUTPUT_NAME _core PREFIX "" SUFFIX .so CXX_VISIBILITY_PRESET hidden
                                              INSTALL_RPATH_USE_LINK_PATH ON)
# Python's own symbols are the interpreter's. The core's stay inside, where they cannot clash with another module's.
target_link_options(iklab_python PRIVATE
                    "$<IF:$<PLATFORM_ID:Darwin>,LINKER:-undefined$<COMMA>dynamic_lookup,LINKER:--exclude-libs$<COMMA>ALL>")

install(DIRECTORY iklab DESTINATION . COMPONENT python EXCLUDE_FROM_ALL PATTERN __pycache__ EXCLUDE)
install(TARGETS iklab_python DESTINATION iklab COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS iklab DESTINATION iklab/bin COMPONENT python EXCLUDE_FROM_ALL)

# For scripts/measure_python.py, which builds it.
add_executable(solving_alone EXCLUDE_FROM_ALL)
iklab_sources(solving_alone benchmark)
target_link_libraries(solving_alone PRIVATE iklab::core)
