// The work that a function enqueues on a stream, captured to run later.
#pragma once

#include <gtest/gtest.h>

#include <functional>

#include "clients/common/device.hpp"

namespace stockade::clients {

class Graph {
 public:
  Graph(hipStream_t stream, const std::function<void()>& record) : stream_(stream) {
    check(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal), "capture");
    EXPECT_NO_THROW(record());
    check(hipStreamEndCapture(stream, &graph_), "capture");
    check(hipGraphInstantiate(&executable_, graph_, nullptr, nullptr, 0), "capture");
  }
  ~Graph() {
    EXPECT_EQ(hipGraphExecDestroy(executable_), hipSuccess);
    EXPECT_EQ(hipGraphDestroy(graph_), hipSuccess);
  }
  Graph(const Graph&) = delete;
  Graph& operator=(const Graph&) = delete;

  void start() const { check(hipGraphLaunch(executable_, stream_), "replay"); }

  // Starts it and waits.
  void replay() const {
    start();
    check(hipStreamSynchronize(stream_), "replay");
  }

 private:
  hipStream_t stream_;
  hipGraph_t graph_ = nullptr;
  hipGraphExec_t executable_ = nullptr;
};

}  // namespace stockade::clients
