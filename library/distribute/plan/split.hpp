// Shares a box out among sites, for the phases whose layout is ours to choose.
#pragma once

#include <cstdint>
#include <vector>

#include "distribute/plan/route.hpp"

namespace stockade::distribute {

// The bricks as parts, which arrive and leave alike.
std::vector<Part> parts_of(const Field& field);

// Those that hold a brick of either field, in order.
std::vector<Site> sites_of(const FieldProblem& problem);

// The fraction of `whole` in the largest part, at best, if no axis in `uncut` may be cut.
double least_load(const Box& whole, AxisSet uncut, int64_t sites);

// A grid of nearly that load, at most one part for each site. Of such grids it is the one that
// shares the most data with the parts that its sites have in `neighbours`, the layouts before and
// after it. That also gives each site few partners.
std::vector<Part> split(const Box& whole, AxisSet uncut, std::vector<Site> sites,
                        const std::vector<Part>& neighbours);

}  // namespace stockade::distribute
