// A transform in the terms of stockade_plan_create, and the Problem that it stands for.
#pragma once

#include <stockade/stockade.h>

#include <bit>
#include <string>

#include "rocfft/request.hpp"

namespace stockade::api {

// A C caller can pass any number for an enumeration.
template <class Enum>
bool is_up_to(const Enum& value, Enum last) {
  return std::bit_cast<unsigned>(value) <= static_cast<unsigned>(last);
}

Precision to_precision(const stockade_format& format, const std::string& name);

// The steps of to_problem() that a convolution shares. Each throws a Refusal. The first takes all
// but the axes and the scaling, and the last needs the axes.
Problem with_sides(const stockade_problem& stated, const Description& description);
void set_kind(stockade_axis_kind kind, Axis& axis);
void insert_axis(const Axis& axis, Problem& problem);
void apply_description(rocfft_result_placement placement, const Description& description,
                       Problem& problem);

// The weights of all windows in a row, as Axis::window counts them.
std::vector<double> windows_of(const Description& description);

// Throws a Refusal, which names the axis at fault if there is one.
Problem to_problem(const stockade_problem& stated, const Description& description);

// For the logs, as in "dct2 64:1:1 batch 10:64:64 single to single".
std::string to_text(const stockade_problem& stated);

size_t next_fast_length(stockade_axis_kind kind, size_t least);

}  // namespace stockade::api
