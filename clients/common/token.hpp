// A problem as one word, in the form that rocfft-bench prints and takes; see docs/bench.md.
#pragma once

#include <iosfwd>
#include <string>
#include <string_view>

#include "clients/common/problem.hpp"

namespace stockade::clients {

// A token says only that there is a scale factor. Parsing one gives this factor.
inline constexpr double token_scale = 0.375;

std::string to_token(const Problem& problem);

// Throws std::invalid_argument, naming the word at fault.
Problem from_token(std::string_view token);

// Writes the token, so that GoogleTest names a problem by it.
std::ostream& operator<<(std::ostream& out, const Problem& problem);

// Decimal digits only; throws std::invalid_argument for anything else, and on overflow.
size_t parse_size(std::string_view digits);

}  // namespace stockade::clients
