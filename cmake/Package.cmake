# cmake --install, and CPack's .deb and tarball.
include(GNUInstallDirs)

install(TARGETS warplife)
install(FILES packaging/warplife.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES packaging/warplife.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages)
install(FILES packaging/warplife.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES assets/warplife.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES README.md CONTRIBUTING.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY assets/kernels assets/patterns DESTINATION ${CMAKE_INSTALL_DOCDIR}/assets)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The warplife contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1") # GLFW loads it by name.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "zenity | kdialog, wl-clipboard, ffmpeg")
include(CPack)
