// Device code in the form that users of NVIDIA's GPUs give their callbacks.
#pragma once

#include <gtest/gtest.h>
#include <nvrtc.h>

#include <array>
#include <string>

namespace stockade {

inline std::string lto_ir(const std::string& source) {
  nvrtcProgram program = nullptr;
  EXPECT_EQ(nvrtcCreateProgram(&program, source.c_str(), "user.cu", 0, nullptr, nullptr),
            NVRTC_SUCCESS);
  constexpr std::array options{"-rdc=true", "-dlto"};
  EXPECT_EQ(nvrtcCompileProgram(program, options.size(), options.data()), NVRTC_SUCCESS);
  size_t size = 0;
  EXPECT_EQ(nvrtcGetLTOIRSize(program, &size), NVRTC_SUCCESS);
  std::string code(size, '\0');
  EXPECT_EQ(nvrtcGetLTOIR(program, code.data()), NVRTC_SUCCESS);
  nvrtcDestroyProgram(&program);
  return code;
}

}  // namespace stockade
