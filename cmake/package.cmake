# `cpack` makes a .tar.gz that works wherever it is unpacked, and a .deb.

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME stockade)
set(CPACK_PACKAGE_FILE_NAME
    stockade-${PROJECT_VERSION}-${STOCKADE_PLATFORM}-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The Stockade authors")
set(CPACK_PACKAGE_DESCRIPTION "Drop-in librocfft, libhipfft and libhipfftw for the ${STOCKADE_PLATFORM} platform.")
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/package_prefix.cmake)

set(CPACK_DEBIAN_PACKAGE_SECTION libs)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libc6, libstdc++6")
if(STOCKADE_PLATFORM STREQUAL "amd")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", hip-runtime-amd | libamdhip64-dev")
elseif(STOCKADE_PLATFORM STREQUAL "host")
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libgomp1, g++") # g++ compiles the kernels
endif()

include(CPack)
