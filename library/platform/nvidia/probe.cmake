# Assembles probe.ptx for every family of GPUs with clusters, into a list of characters. Left to the
# driver, that would slow each program's first plan and write to the home directory.
set(probe ${CMAKE_CURRENT_BINARY_DIR}/probe)
execute_process(COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --list-gpu-code OUTPUT_VARIABLE codes
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "sm_(9|[1-9][0-9])0" codes "${codes}")
list(JOIN codes , codes)
execute_process(
  COMMAND ${CUDAToolkit_NVCC_EXECUTABLE} --fatbin -arch=compute_90 -code=compute_90,${codes}
          ${CMAKE_CURRENT_LIST_DIR}/probe.ptx -o ${probe}.fatbin COMMAND_ERROR_IS_FATAL ANY)
file(READ ${probe}.fatbin bytes HEX)
string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${bytes})
file(CONFIGURE OUTPUT ${probe}.inc CONTENT "${bytes}\n")
target_include_directories(stockade_platform PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
