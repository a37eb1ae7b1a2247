// Graphs: captured work, replayed in order.
#include "platform/host/runtime/handles.hpp"
#include "platform/host/runtime/streams.hpp"

using namespace stockade::host;

struct ihipGraph {
  std::vector<Work> work;
};

struct hipGraphExec {
  std::shared_ptr<const ihipGraph> graph;
};

namespace {
Handles<ihipGraph>& graphs() { return immortal<Handles<ihipGraph>>(); }
Handles<hipGraphExec>& executables() { return immortal<Handles<hipGraphExec>>(); }
}  // namespace

hipError_t hipStreamEndCapture(hipStream_t stream, hipGraph_t* graph) {
  return to_error([&] {
    require(graph != nullptr);
    *graph = nullptr;
    *graph = graphs().add(std::make_shared<ihipGraph>(ihipGraph{end_capture(stream)}));
  });
}

hipError_t hipGraphInstantiate(hipGraphExec_t* executable, hipGraph_t graph,
                               hipGraphNode_t* failing_node, char* log, size_t log_bytes) {
  return to_error([&] {
    require(executable != nullptr);
    if (failing_node != nullptr) *failing_node = nullptr;
    if (log != nullptr && log_bytes > 0) log[0] = '\0';
    *executable =
        executables().add(std::make_shared<hipGraphExec>(hipGraphExec{graphs().find(graph)}));
  });
}

hipError_t hipGraphLaunch(hipGraphExec_t executable, hipStream_t stream) {
  return to_error([&] {
    submit(stream, [graph = executables().find(executable)->graph] {
      for (const Work& work : graph->work) check(work());
      return hipSuccess;
    });
  });
}

hipError_t hipGraphDestroy(hipGraph_t graph) {
  return to_error([&] { graphs().remove(graph); });
}

hipError_t hipGraphExecDestroy(hipGraphExec_t executable) {
  return to_error([&] { executables().remove(executable); });
}
