# Compiles lanes.cpp for each instruction set, and tells the library the flags that it took.
function(add_instruction_set name bytes)
  set(flags ${ARGN} -DSTOCKADE_VECTOR_BYTES=${bytes})
  add_library(stockade_${name} OBJECT host/lanes.cpp)
  target_link_libraries(stockade_${name} PRIVATE stockade_options)
  # The namespace keeps the linker from taking an inline function of one set for that of another.
  target_compile_definitions(stockade_${name} PRIVATE kernels=kernels_${name}
                                                      STOCKADE_LANE_CODE=${name}_code)
  target_compile_options(stockade_${name} PRIVATE ${flags} -O2 -fno-strict-aliasing -ffp-contract=off -Wno-psabi)
  set_target_properties(stockade_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_sources(stockade_platform PRIVATE $<TARGET_OBJECTS:stockade_${name}>)
  list(JOIN flags " " text)
  target_compile_definitions(stockade_platform PRIVATE STOCKADE_FLAGS_${name}="${text}")
endfunction()

if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  add_instruction_set(sse2 16)
  add_instruction_set(avx2 32 -mavx2 -mfma -mf16c -DSTOCKADE_FUSES)
  add_instruction_set(avx512 64 -mavx512f -mavx512dq -mavx512vl -mfma -mf16c -DSTOCKADE_FUSES)
else()
  add_instruction_set(neon 16 -DSTOCKADE_FUSES)
endif()
