// rocFFT: one 3D transform shared by MPI ranks, from slabs of z to slabs of y. Start it with
// mpirun.
#include <mpi.h>
#include <rocfft/rocfft.h>

#include <array>
#include <cmath>
#include <complex>
#include <vector>

#include "sample.h"

namespace {

constexpr size_t n = 32;
constexpr size_t kx = 3, ky = 2, kz = 1;  // the frequencies of the input, a plane wave

// Corners and strides list x, y, z and then the batch.
struct Slab {
  std::array<size_t, 4> lower{0, 0, 0, 0};
  std::array<size_t, 4> upper{n, n, n, 1};

  Slab(size_t axis, int rank, int ranks) {
    lower[axis] = n * rank / ranks;
    upper[axis] = n * (rank + 1) / ranks;
  }

  [[nodiscard]] size_t rows() const { return upper[1] - lower[1]; }
  [[nodiscard]] size_t size() const { return n * rows() * (upper[2] - lower[2]); }

  // The coordinates of an element of its buffer.
  [[nodiscard]] std::array<size_t, 3> point(size_t i) const {
    return {i % n, lower[1] + i / n % rows(), lower[2] + i / n / rows()};
  }
};

// Each rank describes only its own brick.
void add_field(rocfft_plan_description description, const Slab& slab, int device,
               rocfft_status (*add)(rocfft_plan_description, rocfft_field)) {
  const std::array<size_t, 4> strides{1, n, n * slab.rows(), slab.size()};
  rocfft_brick brick = nullptr;
  rocfft_field field = nullptr;
  CHECK(
      rocfft_brick_create(&brick, slab.lower.data(), slab.upper.data(), strides.data(), 4, device));
  CHECK(rocfft_field_create(&field));
  CHECK(rocfft_field_add_brick(field, brick));
  CHECK(add(description, field));
  CHECK(rocfft_brick_destroy(brick));
  CHECK(rocfft_field_destroy(field));
}

}  // namespace

int main(int argc, char** argv) {
  require_device();
  MPI_Init(&argc, &argv);
  MPI_Comm comm = MPI_COMM_WORLD;
  int rank = 0, ranks = 0, devices = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &ranks);
  CHECK(hipGetDeviceCount(&devices));
  const int device = rank % devices;
  CHECK(hipSetDevice(device));

  const Slab before(2, rank, ranks);
  const Slab after(1, rank, ranks);
  rocfft_plan_description description = nullptr;
  CHECK(rocfft_plan_description_create(&description));
  CHECK(rocfft_plan_description_set_comm(description, rocfft_comm_mpi, &comm));
  add_field(description, before, device, rocfft_plan_description_add_infield);
  add_field(description, after, device, rocfft_plan_description_add_outfield);

  const std::array lengths{n, n, n};
  rocfft_plan plan = nullptr;
  CHECK(rocfft_plan_create(&plan, rocfft_placement_notinplace,
                           rocfft_transform_type_complex_forward, rocfft_precision_double,
                           lengths.size(), lengths.data(), 1, description));
  CHECK(rocfft_plan_description_destroy(description));

  std::vector<std::complex<double>> wave(before.size());
  std::vector<std::complex<double>> spectrum(after.size());
  for (size_t i = 0; i < wave.size(); ++i) {
    const auto [x, y, z] = before.point(i);
    wave[i] = std::polar(1.0, TWO_PI * static_cast<double>((kx * x + ky * y + kz * z) % n) / n);
  }
  const size_t input_bytes = wave.size() * sizeof wave[0];
  const size_t output_bytes = spectrum.size() * sizeof spectrum[0];
  void* input = nullptr;
  void* output = nullptr;
  CHECK(hipMalloc(&input, input_bytes));
  CHECK(hipMalloc(&output, output_bytes));
  CHECK(hipMemcpy(input, wave.data(), input_bytes, hipMemcpyHostToDevice));
  CHECK(rocfft_execute(plan, &input, &output, nullptr));
  CHECK(hipMemcpy(spectrum.data(), output, output_bytes, hipMemcpyDeviceToHost));
  for (void* memory : {input, output}) CHECK(hipFree(memory));
  CHECK(rocfft_plan_destroy(plan));

  constexpr double height = n * n * n;
  double squares = 0;
  for (size_t i = 0; i < spectrum.size(); ++i) {
    squares += std::norm(spectrum[i] - (after.point(i) == std::array{kx, ky, kz} ? height : 0));
  }
  MPI_Allreduce(MPI_IN_PLACE, &squares, 1, MPI_DOUBLE, MPI_SUM, comm);
  MPI_Finalize();
  return rank == 0 ? verdict(std::sqrt(squares) / height, 1e-14) : EXIT_SUCCESS;
}
