# Installs the libraries in ROCm's layout, with their CMake packages and pkg-config files.

include(CMakePackageConfigHelpers)

set(templates ${CMAKE_CURRENT_LIST_DIR}/templates)
# Generated files are laid out here as they are under the prefix.
set(generated ${PROJECT_BINARY_DIR}/to-install)

# Our hip/ headers and `hip` package lie where neither a compiler nor CMake looks unless told to,
# so they never hide a real ROCm.
if(NOT STOCKADE_PLATFORM STREQUAL "amd")
  install(DIRECTORY library/platform/hip library/platform/${STOCKADE_PLATFORM}/hip
          DESTINATION lib/stockade/include)
  install(TARGETS stockade_hip EXPORT hip-targets INCLUDES DESTINATION lib/stockade/include)
  install(TARGETS stockade_hip_device EXPORT hip-targets)
  install(EXPORT hip-targets NAMESPACE hip:: DESTINATION lib/stockade/cmake)
  configure_file(${templates}/hip-config.cmake.in ${generated}/lib/stockade/cmake/hip-config.cmake @ONLY)
  write_basic_package_version_file(${generated}/lib/stockade/cmake/hip-config-version.cmake
                                   VERSION 7.0.0 COMPATIBILITY AnyNewerVersion)
  configure_file(${templates}/toolchain.cmake.in ${generated}/lib/stockade/toolchain.cmake @ONLY)
  install(FILES ${templates}/FindHIP.cmake DESTINATION lib/stockade/cmake)
endif()

# What a program needs to call HIP itself, for pkg-config.
set(rpath_flag -Wl,-rpath,)
if(STOCKADE_PLATFORM STREQUAL "amd")
  set(hip_cflags "-D__HIP_PLATFORM_AMD__ -I${hip_INCLUDE_DIR}")
  set(hip_libs "-L${hip_LIB_INSTALL_DIR} -Wl,-rpath,${hip_LIB_INSTALL_DIR} -lamdhip64")
elseif(STOCKADE_PLATFORM STREQUAL "nvidia")
  install(TARGETS stockade_hip_symbols EXPORT hip-targets DESTINATION lib)
  install(FILES ${templates}/hip-device.cmake DESTINATION lib/stockade/cmake)
  set(rpath_flag "-Xlinker -rpath=") # nvcc knows no -Wl
  list(JOIN CUDAToolkit_INCLUDE_DIRS " -isystem " cuda_folders)
  set(hip_cflags "-I\${libdir}/stockade/include -isystem ${cuda_folders}")
  set(hip_libs "-lstockade-hip -L${CUDAToolkit_LIBRARY_DIR} -lcudart_static -ldl -lpthread -lrt")
else()
  install(TARGETS stockade_host_runtime EXPORT hip-targets DESTINATION lib)
  set(hip_cflags "-I\${libdir}/stockade/include")
  set(hip_libs -lstockade-hip)
endif()

function(install_library name namespace)
  install(TARGETS ${name} EXPORT ${name}-targets DESTINATION lib)
  install(EXPORT ${name}-targets NAMESPACE ${namespace}:: DESTINATION lib/cmake/${name})

  file(STRINGS include/${name}/${name}-version.h numbers REGEX "(ajor|inor|atch) [0-9]+$")
  list(TRANSFORM numbers REPLACE ".* " "")
  list(JOIN numbers . version)
  set(${name}_version ${version} PARENT_SCOPE)
  set(package ${generated}/lib/cmake/${name}/${name})
  configure_file(${templates}/config.cmake.in ${package}-config.cmake @ONLY)
  write_basic_package_version_file(${package}-config-version.cmake VERSION ${version}
                                   COMPATIBILITY SameMajorVersion)
  configure_file(${templates}/library.pc.in ${generated}/lib/pkgconfig/${name}.pc @ONLY)

  # Older ROCm releases gave each library a prefix of its own, which makefiles still name.
  file(MAKE_DIRECTORY ${generated}/${name})
  file(CREATE_LINK ../include/${name} ${generated}/${name}/include SYMBOLIC)
  file(CREATE_LINK ../lib ${generated}/${name}/lib SYMBOLIC)
endfunction()

install_library(rocfft roc)
install_library(hipfft hip)
# As in ROCm, hip::hipfftw belongs to the package hipfft, and has its version.
install(TARGETS hipfftw EXPORT hipfft-targets DESTINATION lib)
block()
  set(name hipfftw)
  set(version ${hipfft_version})
  configure_file(${templates}/library.pc.in ${generated}/lib/pkgconfig/${name}.pc @ONLY)
endblock()
install(DIRECTORY include ${generated}/ DESTINATION . PATTERN hipfftMp.h EXCLUDE)
if(ROCFFT_MPI_ENABLE)
  install(FILES include/hipfft/hipfftMp.h DESTINATION include/hipfft)
endif()
install(FILES LICENSE DESTINATION share/doc/stockade)
