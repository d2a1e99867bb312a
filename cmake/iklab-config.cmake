# What `find_package(iklab)` reads. The library is static, so a program links what it needs too.
include(CMakeFindDependencyMacro)
find_dependency(fmt)
find_dependency(ICU COMPONENTS i18n uc)
find_dependency(Threads)
find_dependency(PkgConfig)
pkg_check_modules(tinyxml2 REQUIRED IMPORTED_TARGET tinyxml2)
include("${CMAKE_CURRENT_LIST_DIR}/geometry.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/iklab-targets.cmake")
