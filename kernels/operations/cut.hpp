// Memory holds only a range of an axis. The rest loads as zero and is not stored.
#pragma once

#include "kernels/cut_shape.hpp"
#include "kernels/global_memory.hpp"

namespace stockade::kernels {

template <Factors factors, bool... Flags>
struct KnownCut {
  template <class T>
  static STOCKADE_INLINE CutRule rule(const T& /*thread*/) {
    return {factors, Flags...};
  }
};

// The range may end between the two reals of a pair, so `Inner` accesses those singly.
template <class End, class Form, class Inner>
struct Cut : Inner {
  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load(const T& thread, const Element<Index>& element) {
    const ValueOf<T> first = load_part(thread, element, 0);
    if (!Form::rule(thread).paired) return first;
    return {first.re, load_part(thread, element, 1).re};
  }

  template <class T, class Index>
  static STOCKADE_INLINE void store(const T& thread, const Element<Index>& element,
                                    ValueOf<T> value) {
    Inner::store(thread, find(thread, element, 0).element, value);
    if (Form::rule(thread).paired)
      Inner::store(thread, find(thread, element, 1).element, swapped(value));
  }

 private:
  template <class Index>
  struct Part {
    Element<Index> element;
    Index number;  // in the range
  };

  template <class T, class Index>
  static STOCKADE_INLINE Part<Index> find(const T& thread, Element<Index> element, int second) {
    const CutRule rule = Form::rule(thread);
    const EndArguments& memory = End::of(thread.arguments);
    Index index = rule.paired ? 2 * element.position() + second : element.position();
    if (rule.whole) index = element.origin + index * static_cast<Index>(memory.axis_weight);
    const auto period = static_cast<Index>(memory.whole_length);
    if (rule.folded && 2 * index > period) index = period - index;
    const auto first = static_cast<Index>(memory.cut_first);
    element.valid = element.valid & (index >= first) & (index < static_cast<Index>(memory.cut_end));
    element.base += static_cast<Index>(second * memory.callback_gap - memory.cut_shift);
    return {element, index - first};
  }

  template <class T, class Index>
  static STOCKADE_INLINE ValueOf<T> load_part(const T& thread, const Element<Index>& element,
                                              int second) {
    const auto [part, number] = find(thread, element, second);
    const ValueOf<T> value = Inner::load(thread, part);
    const Factors factors = Form::rule(thread).factors;
    const Byte* table = thread.arguments.factors;
    if (factors == Factors::none) return value;
    if (factors == Factors::filter) return value * table_entry<T>(table, part.valid ? number : 0);
    return value *
           load_if<Caching::normal>(part.valid, reinterpret_cast<const RealOf<T>*>(table) + number);
  }
};

}  // namespace stockade::kernels
