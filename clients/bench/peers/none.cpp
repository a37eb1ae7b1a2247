#include "clients/bench/peer.hpp"

namespace stockade::bench {

std::string_view peer_name() { return {}; }

Launch plan_peer(const clients::Problem& /*problem*/, const clients::Pointers& /*pointers*/) {
  return {};
}

Launch plan_peer_convolution(const clients::Problem& /*problem*/,
                             const clients::Pointers& /*pointers*/) {
  return {};
}

}  // namespace stockade::bench
