// In the spectrum of a real plane, a bin of row k has its partner in row -k. A pass over such rows
// numbers its lines so that these twins are neighbours: of n rows, lines 2j and 2j + 1 are rows j
// and n - j. Rows 0 and n / 2 are each their own twin, and are lines 0 and 1.
#pragma once

#include "kernels/target.hpp"

namespace stockade::kernels {

// With no `rows`, lines have no twins and keep their order.
template <class Index>
STOCKADE_INLINE Index row_of_line(Index line, int rows) {
  if (rows == 0) return line;
  return (line & 1) == 0 ? line >> 1 : line == 1 ? rows / 2 : rows - (line >> 1);
}

STOCKADE_INLINE int line_of_row(int row, int rows) {
  if (rows == 0) return row;
  return 2 * row < rows ? 2 * row : 2 * row == rows ? 1 : 2 * (rows - row) + 1;
}

STOCKADE_INLINE int distance_to_twin(int line) { return line < 2 ? 0 : 1 - 2 * (line & 1); }

}  // namespace stockade::kernels
