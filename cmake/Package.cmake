# cmake --install, and CPack's .deb and tarball.
include(GNUInstallDirs)

install(TARGETS warplife)
install(FILES packaging/warplife.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/warplife.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES packaging/warplife.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES assets/warplife.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY assets/kernels DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets)

# NVRTC is loaded on demand, and the toolkit's folder is often not on the loader's path.
if(WARPLIFE_HAS_CUDA)
  set_target_properties(warplife PROPERTIES INSTALL_RPATH /usr/local/cuda/lib64)
endif()
# A build against conda-forge's libraries finds them again where they are.
if(DEFINED ENV{CONDA_PREFIX})
  set_target_properties(warplife PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
endif()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The warplife contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1") # GLFW loads it by name.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "zenity | kdialog")
include(CPack)
