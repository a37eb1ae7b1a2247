# The stand-in for cuFFT: one library for each of its sonames, in a folder that no loader searches.
# It needs nothing of CUDA's, so the host platform builds it too, for the tests.
set(folder stockade/cufft)

add_library(stockade_cufft OBJECT engine.cpp execution.cpp plan.cpp planning.cpp request.cpp
                                  settings.cpp several_devices.cpp sizes.cpp)
set_target_properties(stockade_cufft PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(stockade_cufft PUBLIC stockade_interface hip::host ${CMAKE_DL_LIBS})

foreach(major 11 12)
  set(name cufft${major})
  set(exports ${CMAKE_CURRENT_BINARY_DIR}/${name}.map)
  configure_file(exports.map.in ${exports} @ONLY)
  add_library(${name} SHARED release.cpp)
  add_dependencies(${name} rocfft)
  target_compile_definitions(${name} PRIVATE STOCKADE_CUFFT_MAJOR=${major})
  target_link_libraries(${name} PRIVATE stockade_cufft)
  set_target_properties(
    ${name} PROPERTIES OUTPUT_NAME cufft SUFFIX .so.${major} LINK_DEPENDS ${exports} INSTALL_RPATH ""
                       LIBRARY_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/${folder})
  # It is loaded before the program's libraries, and must not choose their C++ runtime for them.
  target_link_options(${name} PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed
                      LINKER:--version-script=${exports} LINKER:-z,nodelete)
  if(STOCKADE_PLATFORM STREQUAL "nvidia")
    install(TARGETS ${name} DESTINATION lib/${folder})
  endif()
endforeach()
