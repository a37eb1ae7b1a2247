#include <mpi.h>

#include <array>
#include <numeric>
#include <string>

#include "common/communicator.hpp"
#include "common/error.hpp"

namespace stockade {
namespace {

void check(int result, const char* what) {
  if (result == MPI_SUCCESS) return;
  std::array<char, MPI_MAX_ERROR_STRING> reason{};
  int length = 0;
  MPI_Error_string(result, reason.data(), &length);
  throw Error(Fault::device, std::string(what) + " failed: " + reason.data());
}

bool is_running() {
  int initialized = 0;
  int finalized = 0;
  MPI_Initialized(&initialized);
  MPI_Finalized(&finalized);
  return initialized != 0 && finalized == 0;
}

// Any other call of MPI would abort the program.
void require_running() {
  if (!is_running()) throw Error(Fault::device, "MPI is not initialised, or is finalised");
}

class MpiCommunicator : public Communicator {
 public:
  explicit MpiCommunicator(MPI_Comm users) {
    require_running();
    check(MPI_Comm_dup(users, &comm_), "duplicating the communicator");
    MPI_Comm_set_errhandler(comm_, MPI_ERRORS_RETURN);
    MPI_Comm_rank(comm_, &rank_);
    MPI_Comm_size(comm_, &size_);
  }
  ~MpiCommunicator() override {
    if (is_running()) MPI_Comm_free(&comm_);
  }
  MpiCommunicator(const MpiCommunicator&) = delete;
  MpiCommunicator& operator=(const MpiCommunicator&) = delete;

  [[nodiscard]] int process() const override { return rank_; }
  [[nodiscard]] void* handle() override { return &comm_; }

  [[nodiscard]] std::vector<std::byte> gather(std::span<const std::byte> mine) const override {
    require_running();
    const int count = static_cast<int>(mine.size());
    std::vector<int> counts(size_);
    check(MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, comm_), "gathering sizes");
    std::vector<int> starts(size_ + 1);
    std::partial_sum(counts.begin(), counts.end(), starts.begin() + 1);
    std::vector<std::byte> all(starts.back());
    if (all.empty()) return all;
    check(MPI_Allgatherv(mine.data(), count, MPI_BYTE, all.data(), counts.data(), starts.data(),
                         MPI_BYTE, comm_),
          "gathering from all ranks");
    return all;
  }

  // An all-to-all in which each rank deals only with those that it shares data with.
  void exchange(std::span<const Transfer> transfers) const override {
    std::vector<MPI_Request> requests;
    requests.reserve(transfers.size());
    for (const auto& [way, partner, data] : transfers) {
      if (way != Transfer::Way::receive) continue;
      check(MPI_Irecv(data.data(), static_cast<int>(data.size()), MPI_BYTE, partner, 0, comm_,
                      &requests.emplace_back()),
            "receiving");
    }
    for (const auto& [way, partner, data] : transfers) {
      if (way != Transfer::Way::send) continue;
      check(MPI_Isend(data.data(), static_cast<int>(data.size()), MPI_BYTE, partner, 0, comm_,
                      &requests.emplace_back()),
            "sending");
    }
    check(MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE),
          "exchanging data");
  }

 private:
  MPI_Comm comm_ = MPI_COMM_NULL;
  int rank_ = 0;
  int size_ = 0;
};

}  // namespace

Connect mpi_connection(const void* comm) {
  MPI_Comm users = *static_cast<const MPI_Comm*>(comm);
  if (users == MPI_COMM_NULL) throw Error(Fault::invalid_problem, "comm is MPI_COMM_NULL");
  return [users] { return std::make_unique<MpiCommunicator>(users); };
}

}  // namespace stockade
