#include "distribute/execute/communicator.hpp"

#include <exception>
#include <stdexcept>
#include <string>

namespace stockade::distribute {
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

FieldProblem gather_problem(const Communicator& communicator, FieldProblem mine) {
  const auto transforms = gather_values<FieldTransform>(communicator, {mine});
  const auto other = std::ranges::adjacent_find(transforms, std::not_equal_to());
  if (other != transforms.end()) {
    throw std::invalid_argument("rank " + std::to_string(other - transforms.begin() + 1) +
                                " describes another transform than rank 0");
  }
  for (Field* field : {&mine.input_field, &mine.output_field}) {
    for (Brick& brick : *field) brick.site.process = communicator.process();
    *field = gather_values(communicator, *field);
  }
  return mine;
}

}  // namespace stockade::distribute
