#include "clients/common/token.hpp"

#include <algorithm>
#include <charconv>
#include <ostream>
#include <span>
#include <stdexcept>

namespace stockade::clients {
namespace {

// Each list is in the order of its enum.
constexpr std::array<std::string_view, 4> type_words{"complex_forward", "complex_inverse",
                                                     "real_forward", "real_inverse"};
constexpr std::array<std::string_view, 2> placement_words{"ip", "op"};
constexpr std::array<std::string_view, 5> array_words{"CI", "CP", "R", "HI", "HP"};

class Writer {
 public:
  Writer& word(std::string_view word) {
    if (!text_.empty()) text_ += '_';
    text_ += word;
    return *this;
  }
  Writer& number(size_t number) { return word(std::to_string(number)); }
  Writer& slowest_first(const std::vector<size_t>& axes) {
    std::for_each(axes.rbegin(), axes.rend(), [&](size_t value) { number(value); });
    return *this;
  }
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_;
};

class Reader {
 public:
  explicit Reader(std::string_view token) : rest_(token) {}

  bool accept(std::string_view word) {
    if (!rest_.starts_with(word)) return false;
    if (rest_.size() > word.size() && rest_[word.size()] != '_') return false;
    rest_.remove_prefix(std::min(word.size() + 1, rest_.size()));
    return true;
  }

  Reader& expect(std::string_view word) {
    if (!accept(word)) fail(std::string(word));
    return *this;
  }

  void expect_end() const {
    if (!rest_.empty()) fail("nothing more");
  }

  template <class Enum>
  Enum choice(std::span<const std::string_view> words) {
    std::string choices;
    for (size_t index = 0; index < words.size(); ++index) {
      if (accept(words[index])) return static_cast<Enum>(index);
      choices.append(index == 0 ? "" : " or ").append(words[index]);
    }
    fail(choices);
  }

  size_t number() {
    if (!at_number()) fail("a number");
    const std::string_view digits = next_word();
    accept(digits);
    return parse_size(digits);
  }

  std::vector<size_t> slowest_first() {
    std::vector<size_t> axes{number()};
    while (at_number()) axes.push_back(number());
    std::reverse(axes.begin(), axes.end());
    return axes;
  }

  // The second plane's offset may be left out.
  std::array<size_t, 2> offsets() { return {number(), at_number() ? number() : 0}; }

 private:
  [[nodiscard]] std::string_view next_word() const { return rest_.substr(0, rest_.find('_')); }
  [[nodiscard]] bool at_number() const {
    return !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9';
  }

  [[noreturn]] void fail(const std::string& expected) const {
    const std::string found = rest_.empty() ? "its end" : "'" + std::string(next_word()) + "'";
    throw std::invalid_argument("the token needs " + expected + " at " + found);
  }

  std::string_view rest_;
};

}  // namespace

std::string to_token(const Problem& problem) {
  const Side input = input_side(problem);
  const Side output = output_side(problem);
  Writer out;
  out.word(problem.r2r ? r2r_words.at(*problem.r2r - stockade_axis_dct1)
                       : type_words.at(problem.type))
      .word("len")
      .slowest_first(problem.lengths);
  out.word(precision_words.at(problem.precision)).word(placement_words.at(problem.placement));
  out.word("batch").number(problem.batch);
  out.word("istride").slowest_first(input.strides);
  out.word(array_words.at(input.array_type));
  out.word("ostride").slowest_first(output.strides);
  out.word(array_words.at(output.array_type));
  out.word("idist").number(input.grid.strides.batch);
  out.word("odist").number(output.grid.strides.batch);
  out.word("ioffset").number(input.offsets[0]).number(input.offsets[1]);
  out.word("ooffset").number(output.offsets[0]).number(output.offsets[1]);
  if (problem.callbacks) out.word("CB");
  if (problem.scale != 1) out.word("scale");
  return out.text();
}

Problem from_token(std::string_view token) {
  Reader in(token);
  Problem problem;
  for (size_t i = 0; i < r2r_words.size() && !problem.r2r; ++i) {
    if (in.accept(r2r_words[i]))
      problem.r2r = static_cast<stockade_axis_kind>(stockade_axis_dct1 + i);
  }
  if (!problem.r2r) problem.type = in.choice<rocfft_transform_type>(type_words);
  problem.lengths = in.expect("len").slowest_first();
  problem.precision = in.choice<rocfft_precision>(precision_words);
  problem.placement = in.choice<rocfft_result_placement>(placement_words);
  problem.batch = in.expect("batch").number();
  problem.input.strides = in.expect("istride").slowest_first();
  const auto input_type = in.choice<rocfft_array_type>(array_words);
  problem.output.strides = in.expect("ostride").slowest_first();
  const auto output_type = in.choice<rocfft_array_type>(array_words);
  problem.input.distance = in.expect("idist").number();
  problem.output.distance = in.expect("odist").number();
  problem.input.offsets = in.expect("ioffset").offsets();
  problem.output.offsets = in.expect("ooffset").offsets();
  problem.callbacks = in.accept("CB");
  if (in.accept("scale")) problem.scale = token_scale;
  in.expect_end();
  set_array_types(problem, input_type, output_type);
  validate(problem);
  return problem;
}

std::ostream& operator<<(std::ostream& out, const Problem& problem) {
  return out << to_token(problem);
}

size_t parse_size(std::string_view digits) {
  size_t value = 0;
  const char* const end = digits.data() + digits.size();
  const auto [stop, error] = std::from_chars(digits.data(), end, value);
  if (error != std::errc{} || stop != end) {
    throw std::invalid_argument("'" + std::string(digits) +
                                "' is not a whole number from 0 to 2^64 - 1");
  }
  return value;
}

}  // namespace stockade::clients
