#include "clients/tests/support/check.hpp"

#include <algorithm>
#include <cmath>
#include <exception>
#include <functional>
#include <stdexcept>

#include "clients/tests/support/guarded.hpp"

namespace stockade::clients {
namespace {

using PoisonedExecute = std::function<void(const Pointers&, std::byte poison)>;

// Throws the first thing that is wrong.
void run_twice(const Problem& problem, const PoisonedExecute& execute, const Trial& trial) {
  const Values input = trial.input.empty() ? random_input(problem) : trial.input;
  Values first;
  for (const std::byte poison : {nan_poison, huge_poison}) {
    GuardedBuffers buffers(problem, input, poison, trial.misaligned);
    execute(buffers.pointers(), poison);
    const Values output = buffers.download_output();
    if (const auto stray = buffers.stray_write()) throw std::runtime_error(*stray);
    if (first.empty()) {
      const auto accurate = is_accurate(
          problem, output,
          trial.expected.empty() ? reference(problem, buffers.input()) : trial.expected);
      if (!accurate) throw std::runtime_error(accurate.message());
      first = output;
    } else if (!identical(first, output)) {
      throw std::runtime_error("the second run gave other bits than the first");
    }
  }
}

void run_plan_twice(const Problem& problem, const Plan& plan, const Trial& trial) {
  const size_t work_bytes = plan.work_bytes();
  if (work_bytes % 16 != 0) throw std::runtime_error("the work size is no multiple of 16 bytes");
  const auto execute = [&](const Pointers& pointers, std::byte poison) {
    GuardedMemory work(work_bytes, poison);
    plan.execute(pointers, work.device());
    work.download();
    work.allow_writes(0, work_bytes);
    if (work.first_stray_write()) throw std::runtime_error("a write missed the work buffer");
  };
  run_twice(problem, execute, trial);
}

testing::AssertionResult outcome(const Problem& problem, const std::function<void()>& run) {
  try {
    run();
    return testing::AssertionSuccess();
  } catch (const std::exception& error) {
    return testing::AssertionFailure()
           << error.what() << "\nrocfft-bench --verify --token " << to_token(problem) << "\n";
  }
}

}  // namespace

testing::AssertionResult transforms_correctly(const Problem& problem, const Trial& trial) {
  return outcome(problem, [&] { run_plan_twice(problem, Plan(problem), trial); });
}

testing::AssertionResult transforms_correctly(const Problem& problem, const Plan& plan,
                                              const Trial& trial) {
  return outcome(problem, [&] { run_plan_twice(problem, plan, trial); });
}

testing::AssertionResult executes_correctly(const Problem& problem, const Execute& execute,
                                            const Trial& trial) {
  const auto ignore_poison = [&](const Pointers& pointers, std::byte) { execute(pointers); };
  return outcome(problem, [&] { run_twice(problem, ignore_poison, trial); });
}

Values result_of(const Problem& problem, const Plan& plan, const Values& input) {
  GuardedBuffers buffers(problem, input);
  plan.execute(buffers.pointers());
  return buffers.download_output();
}

bool identical(const Values& a, const Values& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(), [](const Value& x, const Value& y) {
    return x == y && std::signbit(x.real()) == std::signbit(y.real()) &&
           std::signbit(x.imag()) == std::signbit(y.imag());
  });
}

}  // namespace stockade::clients
