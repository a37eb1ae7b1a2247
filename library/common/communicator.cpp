#include "common/communicator.hpp"

#include <exception>
#include <stdexcept>
#include <string>

namespace stockade {
namespace {

class Alone : public Communicator {
 public:
  [[nodiscard]] int process() const override { return 0; }
  [[nodiscard]] void* handle() override { return nullptr; }

  [[nodiscard]] std::vector<std::byte> gather(std::span<const std::byte> mine) const override {
    return {mine.begin(), mine.end()};
  }

  void exchange(std::span<const Transfer> /*transfers*/) const override {
    throw std::logic_error("a process that is alone has no partner");
  }
};

}  // namespace

std::unique_ptr<Communicator> alone() { return std::make_unique<Alone>(); }

void together(const Communicator& communicator, const std::function<void()>& action) {
  std::exception_ptr failure;
  try {
    action();
  } catch (...) {
    failure = std::current_exception();
  }
  const std::vector<int> failed =
      gather_values(communicator, std::vector<int>(failure ? 1 : 0, communicator.process()));
  if (failure) std::rethrow_exception(failure);
  if (!failed.empty()) {
    throw std::runtime_error("the call failed on rank " + std::to_string(failed.front()));
  }
}

}  // namespace stockade
