// One trip through memory: a batch of transforms that each fit a block, with the operations that
// are fused into their loads and stores. Strategies reduce a problem to passes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <variant>
#include <vector>

#include "plan/operations/chirp.hpp"
#include "plan/operations/cut.hpp"
#include "plan/operations/hermitian.hpp"
#include "plan/operations/measure.hpp"
#include "plan/operations/pick.hpp"
#include "plan/operations/real_pairs.hpp"
#include "plan/operations/rotation.hpp"
#include "plan/operations/twiddle.hpp"
#include "problem/problem.hpp"

namespace stockade {

using Operation = std::variant<Chirp, Cut, Hermitian, Measured, Pick, RealPairs, Rotation, Twiddle>;

template <class Visit>
void for_each(std::span<const Operation> operations, Visit visit) {
  for (const Operation& operation : operations) std::visit(visit, operation);
}

// How far a step along an axis moves in memory, in elements, and in the index of the whole
// transform. Only operations that depend on that index need the weight.
struct Pitch {
  int64_t stride = 0;
  int64_t weight = 0;

  auto operator<=>(const Pitch&) const = default;
};

struct PassAxis {
  int64_t length = 1;
  Pitch in;
  Pitch out;

  [[nodiscard]] const Pitch& at(End end) const { return end == End::load ? in : out; }
  [[nodiscard]] int64_t spacing(End end) const { return std::abs(at(end).stride); }

  auto operator<=>(const PassAxis&) const = default;
};

// Where an end of a pass finds or leaves its data.
enum class Residence {
  memory,
  cluster,  // between two passes, in the shared memory of a cluster
  cached,   // between two passes of a pipeline, in the user's buffer
  ring,     // the same in work memory, where chunks take turns
};

struct PassEnd {
  Storage storage;
  bool real = false;
  bool conjugate = false;
  Residence residence = Residence::memory;
  std::vector<Operation> operations{};  // from memory inwards
  bool streams = false;  // the cache has better uses for its room; see kernels::Caching
  bool pairs = false;    // each of its complex values is two of the user's reals

  // Memory then holds reals, whatever the values are.
  [[nodiscard]] const Pick* pick() const {
    return operations.empty() ? nullptr : std::get_if<Pick>(operations.data());
  }
  [[nodiscard]] const Cut* cut() const {
    return operations.empty() ? nullptr : std::get_if<Cut>(operations.data());
  }
  [[nodiscard]] bool is_measured() const {
    return std::ranges::any_of(operations, [](const Operation& operation) {
      return std::holds_alternative<Measured>(operation);
    });
  }
  [[nodiscard]] bool holds_reals() const { return real || pick() != nullptr || is_measured(); }
  [[nodiscard]] bool calls_with_reals() const { return holds_reals() || pairs; }
  [[nodiscard]] int64_t scalars_per_element() const {
    return holds_reals() || storage.planar ? 1 : 2;
  }
  [[nodiscard]] int64_t element_bytes() const {
    return scalars_per_element() * scalar_bytes(storage.precision);
  }

  auto operator<=>(const PassEnd&) const = default;
};

struct Dft {
  std::optional<End> halved{};  // if axes[0] is real, the end that has half of its spectrum
  bool of_pairs = false;        // both ends hold reals, two to a value of a complex transform
  // Not 0: its lines are this many rows of a real plane, numbered by batch[0] as kernels/twins.hpp
  // says. The end that is not halved then has their pairs of reals, transformed across the rows.
  int twins = 0;

  auto operator<=>(const Dft&) const = default;
};

// Forward transform, product with a spectrum, and the conjugate of the inverse transform. The
// weights of the load say where each bin finds its factor.
struct Convolve {
  int64_t chirp_length = 0;  // 0: the spectrum is that of the plan's filter
  int64_t padded = 0;

  auto operator<=>(const Convolve&) const = default;
};

// Short real-to-real transforms, each as a product with its matrix.
struct Matrices {
  std::vector<R2r> kinds;  // for each axis
  bool orthogonal;

  auto operator<=>(const Matrices&) const = default;
};

// No transform: the pass only reads along its axis and writes along its lines.
struct Transpose {
  auto operator<=>(const Transpose&) const = default;
};

// Every node of a tree has an input and an output, and may have the start of its work memory.
enum class Role { input, output, temporary };

// The ways in which a pass shares its kernel with others.
struct Alone {
  auto operator<=>(const Alone&) const = default;
};

struct InCluster {
  int64_t lines;  // that make up one cluster's share
  int group = 1;  // a cluster may take several transforms that are neighbours along batch[1]

  auto operator<=>(const InCluster&) const = default;
};

struct InPipeline {
  PassAxis chunks;  // the pass runs once for each
  Role between;     // the passes

  auto operator<=>(const InPipeline&) const = default;
};

struct Pass {
  Precision arithmetic = Precision::f32;
  std::vector<PassAxis> axes;
  std::vector<PassAxis> batch;  // lines are numbered through these, the first fastest
  PassEnd load;
  std::variant<Dft, Convolve, Matrices, Transpose> middle;
  PassEnd store;
  double scale = 1;
  bool out_of_place = false;  // the store cannot reach what its kernel loads
  std::variant<Alone, InCluster, InPipeline> joint;

  [[nodiscard]] const PassEnd& at(End end) const { return end == End::load ? load : store; }
  [[nodiscard]] const Convolve* convolution() const { return std::get_if<Convolve>(&middle); }
  [[nodiscard]] bool convolves_reals() const { return convolution() != nullptr && load.real; }
  // Whether its lines differ in the spectrum that they are convolved with.
  [[nodiscard]] bool has_spectra() const {
    return convolution() != nullptr &&
           std::ranges::any_of(batch, [](const PassAxis& axis) { return axis.in.weight != 0; });
  }
  [[nodiscard]] bool multiplies_by_filter() const {
    return convolution() != nullptr && convolution()->chirp_length == 0;
  }
  [[nodiscard]] std::optional<End> halved() const {
    const Dft* dft = std::get_if<Dft>(&middle);
    return dft != nullptr ? dft->halved : std::nullopt;
  }
  [[nodiscard]] int twins() const {
    const Dft* dft = std::get_if<Dft>(&middle);
    return dft != nullptr ? dft->twins : 0;
  }
  // A filter of several axes has only half of its spectrum, as paired reals do.
  [[nodiscard]] bool needs_pairs() const {
    const Dft* dft = std::get_if<Dft>(&middle);
    return dft != nullptr ? dft->of_pairs || dft->twins != 0 : convolves_reals() && axes.size() > 1;
  }
  [[nodiscard]] const Matrices* matrices() const { return std::get_if<Matrices>(&middle); }
  [[nodiscard]] bool transposes() const { return std::holds_alternative<Transpose>(middle); }
  [[nodiscard]] const InCluster* cluster() const { return std::get_if<InCluster>(&joint); }
  [[nodiscard]] const InPipeline* pipeline() const { return std::get_if<InPipeline>(&joint); }
  [[nodiscard]] int group() const { return cluster() != nullptr ? cluster()->group : 1; }
  // The lines of a tile are a multiple of this.
  [[nodiscard]] int lines_together() const { return twins() != 0 ? 2 : group(); }
  [[nodiscard]] PassAxis chunks() const {
    return pipeline() != nullptr ? pipeline()->chunks : PassAxis{};
  }

  auto operator<=>(const Pass&) const = default;
};

// Such a pass uses the kernel's one chirp, or its one spectrum, for a longer transform.
bool is_part_of_convolution(const Pass& pass);

// The number of elements that one end has along axes[axis].
int64_t length_at(const Pass& pass, End end, size_t axis);

// The pass that computes all of `problem`.
Pass whole_pass(const Problem& problem);

// The operations of such an end then serve an axis of which the pass transforms only a digit.
void spread_over_passes(PassEnd& end);

// Drops batch axes of length 1, puts first the one that makes neighbouring lines neighbours in
// memory, and merges those that continue each other.
void tidy_batch(Pass& pass);

// Joins the passes in a cluster that takes `group` transforms out of `transforms` at a time.
void join_in_cluster(std::span<Pass> passes, int64_t transforms, int group);

}  // namespace stockade
