#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <stdexcept>

#include "clients/common/scalar.hpp"
#include "clients/tests/distribute/cases.hpp"
#include "clients/tests/support/check.hpp"
#include "clients/tests/support/guarded.hpp"

namespace stockade::clients {
namespace {

// One side of a run: its bricks, and the memory of each plane of each.
struct Operand {
  Side side;
  Field bricks;
  std::vector<GuardedMemory*> planes{};

  [[nodiscard]] size_t bytes(size_t plane) const {
    if (plane >= bricks.size() * side.planes()) return 0;
    const size_t span = bricks[plane / side.planes()].span();
    return (side.offsets[plane % side.planes()] + span) * side.element_bytes();
  }

  // Calls visit(element number in the field, whether it is the imaginary part, memory, offset).
  template <class Visit>
  void for_each_scalar(Visit visit) const {
    const size_t last = side.planes() - 1;
    const Coordinates& lengths = side.grid.extents;
    for (size_t i = 0; i < bricks.size(); ++i) {
      const Grid grid = bricks[i].grid();
      for (size_t index = 0; index < grid.count(); ++index) {
        const Coordinates at = bricks[i].in_field(grid.coordinates(index));
        const size_t number = at.x + lengths.x * (at.y + lengths.y * (at.z + lengths.z * at.batch));
        const auto offset = [&](size_t plane) {
          return (side.offsets[plane] + grid.position(index)) * side.element_bytes();
        };
        visit(number, false, *planes[i * side.planes()], offset(0));
        if (side.real()) continue;
        visit(number, true, *planes[i * side.planes() + last],
              offset(last) + side.element_bytes() - scalar_bytes(side.precision));
      }
    }
  }
};

Operand operand(const Side& side, const Field& field, bool whole_if_empty) {
  return {side, field.empty() && whole_if_empty ? Field{whole_brick(side)} : field};
}

class Run {
 public:
  Run(const Case& test, const Group& group, std::byte poison)
      : in_place_(test.problem.placement == in_place),
        poison_(poison),
        input_(operand(input_side(test.problem), test.fields.input, group.comm == nullptr)),
        output_(operand(output_side(test.problem), test.fields.output, group.comm == nullptr)) {
    for (Operand* own : {&input_, &output_}) {
      const Operand& other = own == &input_ ? output_ : input_;
      for (size_t i = 0; i < own->bricks.size() * own->side.planes(); ++i) {
        own->planes.push_back(
            in_place_ && i < other.planes.size()
                ? other.planes[i]
                : allocate(own->bricks[i / own->side.planes()].device,
                           std::max(own->bytes(i), in_place_ ? other.bytes(i) : 0)));
      }
    }
  }

  // The output of this rank, and zeros for the rest.
  Values execute(const Plan& plan, const Values& values, bool lends_work) {
    const rocfft_precision precision = input_.side.precision;
    input_.for_each_scalar([&](size_t number, bool imaginary, GuardedMemory& memory, size_t at) {
      const long double part = imaginary ? values[number].imag() : values[number].real();
      store_scalar(memory.host() + at, precision, static_cast<double>(part));
    });
    const std::map<int, std::span<std::byte>> work =
        lends_work ? allocate_work(plan) : std::map<int, std::span<std::byte>>();
    for_each_memory([](GuardedMemory& memory) { memory.upload(); });
    const bool longer_output = in_place_ && output_.planes.size() > input_.planes.size();
    execute_with_fields(plan, pointers(longer_output ? output_ : input_),
                        in_place_ ? std::vector<void*>() : pointers(output_), work);
    for_each_memory([](GuardedMemory& memory) { memory.download(); });

    Values result(output_.side.grid.count());
    output_.for_each_scalar([&](size_t number, bool imaginary, GuardedMemory& memory, size_t at) {
      const double part = load_scalar(memory.host() + at, precision);
      imaginary ? result[number].imag(part) : result[number].real(part);
    });
    return result;
  }

  bool wrote_elsewhere() {
    const auto allow = [&](size_t, bool, GuardedMemory& memory, size_t at) {
      memory.allow_writes(at, scalar_bytes(input_.side.precision));
    };
    output_.for_each_scalar(allow);
    if (in_place_) input_.for_each_scalar(allow);
    for (GuardedMemory* memory : work_) memory->allow_writes(0, memory->device().size());
    return std::ranges::any_of(
        memory_, [](const auto& entry) { return entry.second.first_stray_write().has_value(); });
  }

 private:
  GuardedMemory* allocate(int device, size_t bytes) {
    const ScopedDevice current(device);
    return &memory_.emplace_back(device, GuardedMemory(bytes, poison_)).second;
  }

  std::map<int, std::span<std::byte>> allocate_work(const Plan& plan) {
    std::set<int> devices;
    for (const auto& entry : memory_) devices.insert(entry.first);
    std::map<int, std::span<std::byte>> work;
    for (const int device : devices) {
      const ScopedDevice current(device);
      work[device] = work_.emplace_back(allocate(device, plan.work_bytes()))->device();
    }
    return work;
  }

  template <class Action>
  void for_each_memory(Action action) {
    for (auto& [device, memory] : memory_) {
      const ScopedDevice current(device);
      action(memory);
    }
  }

  static std::vector<void*> pointers(const Operand& operand) {
    std::vector<void*> list;
    list.reserve(operand.planes.size());
    for (const GuardedMemory* plane : operand.planes) list.push_back(plane->device().data());
    return list;
  }

  bool in_place_;
  std::byte poison_;
  std::deque<std::pair<int, GuardedMemory>> memory_;  // with its device
  std::vector<GuardedMemory*> work_;
  Operand input_;
  Operand output_;
};

// Every rank makes the same collective calls, whatever it finds wrong.
testing::AssertionResult run_twice(const Case& test, const Group& group) {
  const ScopedVariable chunks("STOCKADE_CHUNK_BYTES", std::to_string(test.chunk_bytes));
  const Plan plan = plan_with_fields(test.problem, test.fields, group.comm, test.describe);
  const Values input = random_input(test.problem);
  Run first(test, group, nan_poison);
  Run second(test, group, huge_poison);
  Values output = first.execute(plan, input, true);
  const bool repeats = identical(output, second.execute(plan, input, false));
  group.sum(output);
  if (first.wrote_elsewhere() || second.wrote_elsewhere()) {
    return testing::AssertionFailure() << "a byte was written that is no output element's";
  }
  for (Value& value : output) value /= test.gain;
  const auto accurate = is_accurate(test.problem, output, reference(test.problem, input));
  if (!accurate || repeats) return accurate;
  return testing::AssertionFailure() << "the second run gave other bits than the first";
}

}  // namespace

testing::AssertionResult spreads_correctly(const Case& test, const Group& group) {
  try {
    return run_twice(test, group) << '\n' << test;
  } catch (const std::exception& error) {
    return testing::AssertionFailure() << error.what() << '\n' << test;
  }
}

}  // namespace stockade::clients
