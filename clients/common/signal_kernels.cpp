// Compiled as device code. parallel.hpp is the platform's own.
#include "clients/common/echoes.hpp"
#include "clients/common/signal.hpp"
#include "parallel.hpp"

namespace stockade::clients {
namespace {

struct Fill {
  View view;
  Signal signal;

  __host__ __device__ void operator()(size_t index) const {
    const Coordinates at = view.grid.coordinates(index);
    view.store(at, signal.value(at));
  }
};

// A sum and what rounding has dropped from it (Knuth's two-sum).
struct Compensated {
  double sum, dropped;

  __host__ __device__ Compensated operator+(const Compensated& other) const {
    const double total = sum + other.sum;
    const double taken = total - sum;
    return {total, (sum - (total - taken)) + (other.sum - taken) + dropped + other.dropped};
  }
};

// Every reduction here adds two numbers for each element.
struct TwoSums {
  Compensated first, second;

  __host__ __device__ TwoSums operator+(const TwoSums& other) const {
    return {first + other.first, second + other.second};
  }

  template <class Result>
  [[nodiscard]] Result as() const {
    return {first.sum + first.dropped, second.sum + second.dropped};
  }
};

__host__ __device__ TwoSums terms(double first, double second) { return {{first, 0}, {second, 0}}; }

struct ElementTerm {
  View view;
  Coordinates at;

  __host__ __device__ TwoSums operator()(size_t /*index*/) const {
    const Complex value = view.load(at);
    return terms(value.re, value.im);
  }
};

// The fractional part of k n / length. Splitting n keeps the products in 64 bits to length 2^40.
__host__ __device__ double turns(size_t k, size_t n, size_t length) {
  if (n == 0) return 0;
  constexpr size_t split = size_t{1} << 20;
  const size_t high = n < split ? 0 : n / split * (k * split % length);
  return static_cast<double>((high + n % split * k) % length) / static_cast<double>(length);
}

// Whether bin x of a Hermitian row is its own mirror image.
__host__ __device__ bool is_edge(size_t x, size_t length) { return x == 0 || 2 * x == length; }

// What input j of a DCT or DST adds to output k. Each lies 0, 1 or 2 half steps past its index.
__host__ __device__ double r2r_weight(stockade_axis_kind kind, size_t n, size_t k, size_t j) {
  const bool sine = kind >= stockade_axis_dst1;
  const int type = (kind - stockade_axis_dct1) % 4 + 1;
  const size_t from = 2 * j + (type == 2 || type == 4 ? 1 : sine ? 2 : 0);
  const size_t to = 2 * k + (type >= 3 ? 1 : sine ? 2 : 0);
  const size_t logical = logical_length(kind, n);
  const double turn = turns(from, to, 4 * logical);
  const double angle = 2 * M_PI * (turn - rint(turn));
  return (from == 0 || from == logical ? 1 : 2) * (sine ? sin(angle) : cos(angle));
}

struct BinTerm {
  Signal signal;
  Bin bin;

  __host__ __device__ TwoSums operator()(size_t index) const {
    Coordinates at = signal.grid.coordinates(index);
    at.batch = bin.at.batch;
    double turn = 0;
    double weight = 1;
    for (size_t axis = 0, step = 1; axis < bin.lengths.rank; ++axis) {
      const size_t n = bin.lengths.of[axis];
      const size_t j = axis == 0 ? at.x : axis == 1 ? at.y : at.z / step % n;
      const size_t k = axis == 0 ? bin.at.x : axis == 1 ? bin.at.y : bin.at.z / step % n;
      if (axis >= 2) step *= n;
      if (bin.kind == stockade_axis_complex) {
        turn += turns(k, j, n);
        turn -= rint(turn);
      } else {
        weight *= r2r_weight(bin.kind, n, k, j);
      }
    }
    if (bin.kind != stockade_axis_complex) return terms(weight * signal.value(at).re, 0);
    const double angle = bin.sign * 2 * M_PI * turn;
    const Complex w{cos(angle), sin(angle)};
    const Complex x = signal.value(at);
    const double re = x.re * w.re - x.im * w.im;
    // The missing mirror image of a Hermitian term is its conjugate.
    if (bin.hermitian) return terms(is_edge(at.x, bin.lengths.of[0]) ? re : 2 * re, 0);
    return terms(re, x.re * w.im + x.im * w.re);
  }
};

__host__ __device__ TwoSums energies(const Complex& actual, const Complex& expected) {
  const Complex error{actual.re - expected.re, actual.im - expected.im};
  return terms(error.re * error.re + error.im * error.im,
               expected.re * expected.re + expected.im * expected.im);
}

struct ErrorTerm {
  View view;
  Signal signal;
  double factor;
  Lengths hermitian;

  __host__ __device__ TwoSums operator()(size_t index) const {
    const Coordinates at = view.grid.coordinates(index);
    Complex x = signal.value(at);
    if (hermitian.rank != 0 && is_edge(at.x, hermitian.of[0])) {
      const Coordinates& n = view.grid.extents;
      size_t z = 0;
      for (size_t axis = 2, weight = 1; axis < hermitian.rank; weight *= hermitian.of[axis++]) {
        const size_t length = hermitian.of[axis];
        z += (length - at.z / weight % length) % length * weight;
      }
      const Complex mirror = signal.value({at.x, (n.y - at.y) % n.y, z, at.batch});
      x = {(x.re + mirror.re) / 2, (x.im - mirror.im) / 2};
    }
    const Complex actual = view.load(at);
    return energies({actual.re / factor, actual.im / factor}, x);
  }
};

struct DifferenceTerm {
  View view;
  View expected;

  __host__ __device__ TwoSums operator()(size_t index) const {
    const Coordinates at = view.grid.coordinates(index);
    return energies(view.load(at), expected.load(at));
  }
};

struct EchoTerm {
  View view;
  Signal signal;
  Echoes echoes;

  __host__ __device__ TwoSums operator()(size_t index) const {
    const Coordinates at = view.grid.coordinates(index);
    const Coordinates& n = view.grid.extents;
    Complex sum{0, 0};
    for (const Echo& echo : echoes.of) {
      const Coordinates& delay = echo.delay;
      const Complex x = signal.value({(at.x + n.x - delay.x) % n.x, (at.y + n.y - delay.y) % n.y,
                                      (at.z + n.z - delay.z) % n.z, at.batch});
      sum = {sum.re + echo.weight * x.re, sum.im + echo.weight * x.im};
    }
    return energies(view.load(at), sum);
  }
};

}  // namespace

void fill(const View& view, const Signal& signal) {
  for_each_index(view.grid.count(), Fill{view, signal});
}

Complex element(const View& view, const Coordinates& at) {
  return sum_over<TwoSums>(1, ElementTerm{view, at}).as<Complex>();
}

Complex direct_sum(const Signal& signal, const Bin& bin) {
  const size_t count = signal.grid.count() / signal.grid.extents.batch;
  return sum_over<TwoSums>(count, BinTerm{signal, bin}).as<Complex>();
}

Energies compare(const View& view, const Signal& signal, double factor, const Lengths& hermitian) {
  return sum_over<TwoSums>(view.grid.count(), ErrorTerm{view, signal, factor, hermitian})
      .as<Energies>();
}

Energies difference(const View& view, const View& expected) {
  return sum_over<TwoSums>(view.grid.count(), DifferenceTerm{view, expected}).as<Energies>();
}

Energies compare_echoes(const View& view, const Signal& signal, const Echoes& echoes) {
  return sum_over<TwoSums>(view.grid.count(), EchoTerm{view, signal, echoes}).as<Energies>();
}

}  // namespace stockade::clients
