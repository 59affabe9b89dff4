include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

block(SCOPE_FOR VARIABLES)
    set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
    set(package_dir "${CMAKE_INSTALL_LIBDIR}/cmake/bulkkot")
    install(TARGETS bulkkot_engine ${bulkkot_modules} bulkkot_glad EXPORT bulkkot-targets
        FILE_SET HEADERS INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
    install(EXPORT bulkkot-targets NAMESPACE bulkkot:: DESTINATION "${package_dir}")
    install(DIRECTORY "${include_dir}/bulkkot_glad" TYPE INCLUDE)
    write_basic_package_version_file(bulkkot-config-version.cmake COMPATIBILITY SameMajorVersion)
    install(FILES cmake/bulkkot-config.cmake third_party/libraries.cmake "${PROJECT_BINARY_DIR}/bulkkot-config-version.cmake"
        DESTINATION "${package_dir}")
endblock()

if(NOT BULKKOT_PROGRAM)
    return()
endif()
install(TARGETS bulkkot COMPONENT program)
install(FILES assets/bulkkot.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications" COMPONENT program)
install(FILES assets/bulkkot.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps" COMPONENT program)
install(DIRECTORY assets/effects assets/shows DESTINATION "${CMAKE_INSTALL_DATADIR}/bulkkot" COMPONENT program PATTERN "*.svg" EXCLUDE)
install(FILES assets/fox.png DESTINATION "${CMAKE_INSTALL_DATADIR}/bulkkot" COMPONENT program)

# `cpack` makes a .deb of the program.
set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};bulkkot;program;/")
set(CPACK_PACKAGE_CONTACT "The Bulkkot project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Fireworks, sprite sheets and a fair ladder lottery")
set(CPACK_PACKAGE_DESCRIPTION "A fireworks show, an effect editor, a sprite sheet viewer, two small games\nand a ladder lottery, all tuned live and drawn with OpenGL.")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded as it runs, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, fontconfig, fonts-nanum")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, fonts-dejavu-core, fonts-noto-color-emoji")
include(CPack)
