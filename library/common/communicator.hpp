// The processes that share a transform. Every call is collective unless it says otherwise.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <type_traits>
#include <vector>

namespace stockade {

struct Transfer {
  enum class Way { send, receive };

  Way way;
  int partner;
  std::span<std::byte> data;
};

class Communicator {
 public:
  virtual ~Communicator() = default;

  // Not collective.
  [[nodiscard]] virtual int process() const = 0;

  // For rocfft_plan_description_set_comm: the address of its MPI_Comm, or null. Not collective.
  [[nodiscard]] virtual void* handle() = 0;

  // The bytes of every process, end to end.
  [[nodiscard]] virtual std::vector<std::byte> gather(std::span<const std::byte> mine) const = 0;

  // Returns when all are complete. Only the partners take part.
  virtual void exchange(std::span<const Transfer> transfers) const = 0;
};

template <class Value>
std::vector<Value> gather_values(const Communicator& communicator, const std::vector<Value>& mine) {
  static_assert(std::is_trivially_copyable_v<Value>);
  const std::vector<std::byte> bytes = communicator.gather(std::as_bytes(std::span(mine)));
  std::vector<Value> values(bytes.size() / sizeof(Value));
  std::ranges::copy(bytes, std::as_writable_bytes(std::span(values)).begin());
  return values;
}

// Makes a communicator whose messages cannot meet anyone else's.
using Connect = std::function<std::unique_ptr<Communicator>()>;

// For a transform within one process.
std::unique_ptr<Communicator> alone();

// `comm` points to an MPI_Comm, which is read now. Not collective. Throws in a build without MPI.
Connect mpi_connection(const void* comm);

// Runs `action`. If it throws in any process, this throws in all, so that none waits for ever.
void together(const Communicator& communicator, const std::function<void()>& action);

}  // namespace stockade
