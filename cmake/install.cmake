# What `cmake --install` puts in place, and the Debian package that `cpack` makes of the program.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/iklab")
install(TARGETS iklab_core EXPORT iklab COMPONENT library INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(DIRECTORY core/include/ TYPE INCLUDE COMPONENT library)
install(EXPORT iklab FILE iklab-targets.cmake NAMESPACE iklab:: DESTINATION "${package_dir}" COMPONENT library)
write_basic_package_version_file(iklab-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/iklab-config.cmake third_party/geometry.cmake "${PROJECT_BINARY_DIR}/iklab-config-version.cmake"
        DESTINATION "${package_dir}" COMPONENT library)
if(NOT IKLAB_BUILD_APP)
  return()
endif()

# The fonts, shaders, presets and lessons are inside the program, so it runs from anywhere.
set_target_properties(iklab PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS iklab COMPONENT program)
install(FILES assets/desktop/iklab.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT program)
install(FILES assets/desktop/iklab.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT program)
install(FILES assets/desktop/iklab.xml DESTINATION "${CMAKE_INSTALL_DATADIR}/mime/packages" COMPONENT program)
install(FILES assets/desktop/iklab.1 DESTINATION "${CMAKE_INSTALL_MANDIR}/man1" COMPONENT program)
install(FILES README.md LICENSE TYPE DOC COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)
# The fonts and Debian's ImGui are built in, so their licences go along.
foreach(package IN ITEMS fonts-inter fonts-dejavu-core libimgui-dev)
  install(FILES "/usr/share/doc/${package}/copyright" TYPE DOC RENAME "LICENSE.${package}" OPTIONAL COMPONENT program)
endforeach()

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};iklab;program;/")
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The iklab authors")
set(CPACK_PACKAGE_DESCRIPTION "Drag the target of a planar or spatial chain, and see every way that it can be reached.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# OpenGL and its drivers are loaded at run time, so no scan of the program finds them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libglx-mesa0, libegl-mesa0, libgl1-mesa-dri")
include(CPack)
