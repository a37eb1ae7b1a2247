#include "rocfft/bench_command.hpp"

#include <span>

#include "interface/call.hpp"

namespace stockade::api {
namespace {

std::string option(const std::string& name, std::span<const size_t> values) {
  std::string text = " " + name;
  for (const size_t value : values) text.append(" ").append(std::to_string(value));
  return text;
}

// rocfft-bench lists the slowest axis first.
std::vector<size_t> reversed(const std::vector<size_t>& values) {
  return {values.rbegin(), values.rend()};
}

std::string layout_options(const std::string& prefix, const DataLayout& layout) {
  return " " + prefix + "type " + std::to_string(layout.type) +
         option(prefix + "stride", reversed(layout.strides)) +
         option(prefix + "dist", {&layout.distance, 1}) +
         option(prefix + "offset", {layout.offsets.data(), is_planar(layout.type) ? 2U : 1U});
}

}  // namespace

std::string bench_command(const Request& request) {
  constexpr std::array precisions{"single", "double", "half"};
  const Description& description = request.description;
  std::string command = "rocfft-bench" + option("--length", reversed(request.lengths)) + " -b " +
                        std::to_string(request.batch) + " -t " + std::to_string(request.transform) +
                        " --precision " + precisions[request.precision];
  if (request.placement == rocfft_placement_notinplace) command += " -o";
  command += layout_options("--i", description.input) + layout_options("--o", description.output);
  if (description.scale != 1) command += " --scalefactor " + to_text(description.scale);
  return command;
}

}  // namespace stockade::api
