// Element-wise arithmetic on float2 and double2, which HIP has and CUDA lacks. The operators are
// templates so that a program's own take precedence. Included by hip_vector_types.h.
#pragma once

#ifdef __cplusplus
extern "C++" {

template <class Vector>
struct StockadePair {};

template <>
struct StockadePair<float2> {
  using Scalar = float;
};

template <>
struct StockadePair<double2> {
  using Scalar = double;
};

#define STOCKADE_PAIR_FUNCTION                                 \
  template <class V, class = typename StockadePair<V>::Scalar> \
  __host__ __device__

#define STOCKADE_PAIR_OPERATOR(op)                                                     \
  STOCKADE_PAIR_FUNCTION V operator op(V a, V b) { return {a.x op b.x, a.y op b.y}; }  \
  STOCKADE_PAIR_FUNCTION V operator op(V a, typename StockadePair<V>::Scalar b) {      \
    return {a.x op b, a.y op b};                                                       \
  }                                                                                    \
  STOCKADE_PAIR_FUNCTION V operator op(typename StockadePair<V>::Scalar a, V b) {      \
    return {a op b.x, a op b.y};                                                       \
  }                                                                                    \
  STOCKADE_PAIR_FUNCTION V& operator op##=(V& a, V b) { return a = a op b; }           \
  STOCKADE_PAIR_FUNCTION V& operator op##=(V& a, typename StockadePair<V>::Scalar b) { \
    return a = a op b;                                                                 \
  }

STOCKADE_PAIR_OPERATOR(+)
STOCKADE_PAIR_OPERATOR(-)
STOCKADE_PAIR_OPERATOR(*)
STOCKADE_PAIR_OPERATOR(/)
STOCKADE_PAIR_FUNCTION V operator-(V a) { return {-a.x, -a.y}; }
STOCKADE_PAIR_FUNCTION bool operator==(V a, V b) { return a.x == b.x && a.y == b.y; }
STOCKADE_PAIR_FUNCTION bool operator!=(V a, V b) { return !(a == b); }

#undef STOCKADE_PAIR_OPERATOR
#undef STOCKADE_PAIR_FUNCTION
}
#endif
