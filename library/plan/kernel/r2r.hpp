// A real-to-real transform is a product with its matrix if it is short, and else a DFT whose ends
// pick and rotate their values. docs/algorithms.md has the maths.
#pragma once

#include <vector>

#include "plan/kernel/pass.hpp"

namespace stockade {

// Whether all axes are real-to-real, and short enough for their matrices.
bool takes_matrices(const Problem& problem);

// The DFT that computes a problem of one real-to-real axis. Only its lengths and its kind count.
// Any other problem is its own.
Problem underlying_dft(const Problem& problem);

// Completes whole_pass() for a problem that takes matrices, or has one real-to-real axis.
void set_r2r(const Problem& problem, Pass& pass);

// Row by row.
std::vector<double> r2r_matrix(R2r kind, int length, bool orthogonal);

}  // namespace stockade
