// A transform in the terms of stockade_plan_create, and the Problem that it stands for.
#pragma once

#include <stockade/stockade.h>

#include <string>

#include "rocfft/request.hpp"

namespace stockade::api {

// Throws a Refusal, which names the axis at fault if there is one.
Problem to_problem(const stockade_problem& stated, const Description& description);

// For the logs, as in "dct2 64:1:1 batch 10:64:64 single to single".
std::string to_text(const stockade_problem& stated);

size_t next_fast_length(stockade_axis_kind kind, size_t least);

}  // namespace stockade::api
