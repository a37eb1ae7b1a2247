#include <stdexcept>

#include "common/communicator.hpp"

namespace stockade {

Connect mpi_connection(const void* /*comm*/) {
  throw std::runtime_error("this library was built without ROCFFT_MPI_ENABLE");
}

}  // namespace stockade
