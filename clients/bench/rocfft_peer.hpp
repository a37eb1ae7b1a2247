// Another librocfft, such as AMD's, as the peer.
#pragma once

#include <string>

#include "clients/bench/peer.hpp"

namespace stockade::bench {

// As plan_peer(). Throws if the file is not such a library.
Launch plan_rocfft_peer(const std::string& path, const clients::Problem& problem,
                        const clients::Pointers& pointers);

}  // namespace stockade::bench
