// The one exception type of the engine. The C APIs turn it into a status.
#pragma once

#include <stdexcept>
#include <string>

namespace stockade {

enum class Fault {
  invalid_problem,  // a size is zero, overflows or passes a documented limit
  out_of_memory,    // on the device; the host reports std::bad_alloc
  compiler,         // a kernel could not be compiled
  device,           // the runtime refused a call
};

class Error : public std::runtime_error {
 public:
  Error(Fault fault, const std::string& reason) : std::runtime_error(reason), fault_(fault) {}
  [[nodiscard]] Fault fault() const { return fault_; }

 private:
  Fault fault_;
};

}  // namespace stockade
