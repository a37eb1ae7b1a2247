// The fixture of the HIP runtime's tests.
#pragma once

#include <gtest/gtest.h>
#include <hip/hip_runtime_api.h>

#include "clients/tests/support/environment.hpp"

#define EXPECT_HIP(call) EXPECT_EQ(call, hipSuccess)

namespace stockade::clients {

class StreamTest : public DeviceTest {
 protected:
  void SetUp() override {
    DeviceTest::SetUp();
    if (IsSkipped()) return;
    static_cast<void>(hipGetLastError());
    EXPECT_HIP(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  }

  void TearDown() override {
    if (IsSkipped()) return;
    EXPECT_HIP(hipStreamDestroy(stream));
  }

  // The graph of what `enqueue` puts on the stream. The caller destroys it.
  template <class Enqueue>
  hipGraphExec_t capture(const Enqueue& enqueue) {
    hipGraph_t graph = nullptr;
    hipGraphExec_t executable = nullptr;
    EXPECT_HIP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    enqueue();
    EXPECT_HIP(hipStreamEndCapture(stream, &graph));
    EXPECT_HIP(hipGraphInstantiate(&executable, graph, nullptr, nullptr, 0));
    EXPECT_HIP(hipGraphDestroy(graph));
    return executable;
  }

  void replay(hipGraphExec_t executable) const {
    EXPECT_HIP(hipGraphLaunch(executable, stream));
    EXPECT_HIP(hipStreamSynchronize(stream));
  }

  hipStream_t stream = nullptr;
};

}  // namespace stockade::clients
