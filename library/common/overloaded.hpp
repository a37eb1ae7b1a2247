// One visitor for std::visit from several lambdas.
#pragma once

namespace stockade {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace stockade
