#include "clients/bench/suite_file.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <map>
#include <optional>
#include <sstream>
#include <stdexcept>

#include "clients/bench/built_in_suite.hpp"
#include "clients/common/token.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

constexpr size_t most_problems = 1'000'000;
constexpr size_t most_file_bytes = size_t{1} << 26;

size_t filling_batch(Problem problem, size_t megabytes) {
  problem.batch = 1;
  return std::max<size_t>(1, (megabytes << 20) / input_side(problem).data_bytes());
}

// Transforms lie side by side: the batch is the fastest index.
void make_columns(Problem& problem) {
  problem.input = problem.output = {.strides = {problem.batch}, .distance = 1};
}

// "1080x1920", slowest first.
std::vector<size_t> parse_shape(std::string_view shape) {
  std::vector<size_t> lengths;
  for (size_t cross = 0; cross != std::string_view::npos; shape.remove_prefix(cross + 1)) {
    cross = shape.find('x');
    lengths.insert(lengths.begin(), parse_size(shape.substr(0, cross)));
  }
  return lengths;
}

// The shapes of one line, and the words that apply to all of them.
class ShapeLine {
 public:
  void add(std::string word) {
    static const std::map<std::string, rocfft_transform_type> types{
        {"c2c", c2c}, {"inverse", c2c_inverse}, {"r2c", r2c}, {"c2r", c2r}};
    static const std::map<std::string, rocfft_precision> precisions{
        {"half", f16}, {"single", f32}, {"double", f64}, {"bfloat16", bf16}};
    constexpr std::string_view batch_prefix = "batch=";
    constexpr std::string_view size_prefix = "megabytes=";

    for (char& c : word) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
    if (word[0] >= '0' && word[0] <= '9') {
      shapes_.push_back(parse_shape(word));
    } else if (types.contains(word)) {
      set_once(type_, types.at(word), "type");
    } else if (const auto* r2r = std::ranges::find(r2r_words, word); r2r != r2r_words.end()) {
      set_once(type_, c2c, "type");
      r2r_ = static_cast<stockade_axis_kind>(stockade_axis_dct1 + (r2r - r2r_words.begin()));
    } else if (precisions.contains(word)) {
      set_once(precision_, precisions.at(word), "precision");
    } else if (word.starts_with(batch_prefix)) {
      set_once(batch_, parse_size(word.substr(batch_prefix.size())), "batch");
    } else if (word.starts_with(size_prefix)) {
      set_once(megabytes_, parse_size(word.substr(size_prefix.size())), "size");
    } else if (word == word_of(Fusion::convolve) || word == word_of(Fusion::scaled)) {
      set_once(fusion_, word == word_of(Fusion::scaled) ? Fusion::scaled : Fusion::convolve,
               "of convolve and scaled");
    } else if (word == "inplace") {
      placement_ = in_place;
    } else if (word == "columns") {
      columns_ = true;
    } else {
      throw std::invalid_argument(
          "'" + word +
          "' is not a shape, a token or one of c2c inverse r2c c2r dct1 to "
          "dct4 dst1 to dst4 half bfloat16 "
          "single double batch=N megabytes=N inplace columns convolve scaled");
    }
  }

  [[nodiscard]] std::vector<Entry> problems(const std::string& family, size_t megabytes) const {
    if (shapes_.empty()) throw std::invalid_argument("there is no shape, such as 64 or 32x32");
    if (batch_ && megabytes_) throw std::invalid_argument("a line takes batch or megabytes");
    megabytes = megabytes_.value_or(megabytes);
    if (megabytes == 0 || megabytes > most_megabytes)
      throw std::invalid_argument("megabytes must be from 1 to 2^30");
    const Fusion fusion = fusion_.value_or(Fusion::none);
    std::vector<Entry> problems;
    for (const auto& lengths : shapes_) {
      Problem problem{lengths, 1, type_.value_or(c2c), precision_.value_or(f32), placement_};
      problem.r2r = r2r_;
      problem.batch = batch_.value_or(filling_batch(problem, megabytes));
      if (columns_) make_columns(problem);
      validate(problem);
      validate_fusion(problem, fusion);
      problems.push_back({family, problem, fusion});
    }
    return problems;
  }

 private:
  template <class Value>
  static void set_once(std::optional<Value>& slot, Value value, const std::string& what) {
    if (slot) throw std::invalid_argument("a line takes one " + what);
    slot = value;
  }

  std::vector<std::vector<size_t>> shapes_;
  std::optional<rocfft_transform_type> type_;
  std::optional<rocfft_precision> precision_;
  std::optional<stockade_axis_kind> r2r_;
  std::optional<Fusion> fusion_;
  std::optional<size_t> batch_;
  std::optional<size_t> megabytes_;
  rocfft_result_placement placement_ = out_of_place;
  bool columns_ = false;
};

std::vector<Entry> parse_problems(std::string_view line, const std::string& family,
                                  size_t megabytes) {
  std::istringstream stream{std::string(line)};
  std::vector<std::string> words{std::istream_iterator<std::string>(stream), {}};
  if (words.size() > 1 && words[0] == "Token:") words.erase(words.begin());
  if (words[0].find("_len_") != std::string::npos) {
    if (words.size() > 1) throw std::invalid_argument("a token stands alone on its line");
    return {{family, from_token(words[0])}};
  }
  ShapeLine shapes;
  for (const std::string& word : words) shapes.add(word);
  return shapes.problems(family, megabytes);
}

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\v\f";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(blanks)));
  return text.substr(0, text.find_last_not_of(blanks) + 1);
}

std::string parse_family(std::string_view line) {
  const std::string_view name = trimmed(line.substr(1, line.size() - 2));
  if (!line.ends_with(']') || name.empty()) {
    throw std::invalid_argument("a family is written [name], alone on its line");
  }
  return std::string(name);
}

// Removes one line from `text`, whether it ends in LF, CRLF or CR.
std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

std::string read_file(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file || std::filesystem::is_directory(path)) throw std::invalid_argument("cannot be read");
  std::string text;
  for (char c = 0; file.get(c); text += c) {
    if (c == 0) throw std::invalid_argument("is not UTF-8 text");
    if (text.size() == most_file_bytes) throw std::invalid_argument("is larger than 64 MiB");
  }
  return text;
}

// A small --megabytes asks for a short run, or is all that the device has room for.
std::vector<Entry> built_in_entries(size_t megabytes) {
  std::vector<Entry> entries = parse_suite(built_in_suite, megabytes);
  std::erase_if(entries, [&](const Entry& entry) {
    return input_side(entry.problem).data_bytes() > 8 * (megabytes << 20);
  });
  return entries;
}

std::vector<Entry> sweep(const Options& options) {
  const size_t first = options.sweep[0];
  const size_t last = options.sweep[1];
  const size_t step = options.sweep[2];
  if (last < first) throw std::invalid_argument("--sweep: LAST is less than FIRST");
  if ((last - first) / step >= most_problems) {
    throw std::invalid_argument("--sweep: more than a million lengths");
  }
  std::vector<Entry> entries;
  for (size_t index = 0; index <= (last - first) / step; ++index) {
    Problem problem = options.problem;
    problem.lengths = {first + index * step};
    if (!options.batch_given) problem.batch = filling_batch(problem, options.megabytes);
    validate(problem);
    entries.push_back({"sweep", problem});
  }
  return entries;
}

}  // namespace

std::vector<Entry> parse_suite(std::string_view text, size_t megabytes) {
  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::vector<Entry> entries;
  std::string family = "problems";
  for (size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (line.starts_with(byte_order_mark)) line.remove_prefix(byte_order_mark.size());
    line = trimmed(line.substr(0, line.find('#')));
    try {
      if (line.starts_with('[')) {
        family = parse_family(line);
      } else if (!line.empty()) {
        std::ranges::move(parse_problems(line, family, megabytes), std::back_inserter(entries));
      }
    } catch (const std::invalid_argument& error) {
      throw std::invalid_argument("line " + std::to_string(number) + ": " + error.what());
    }
  }
  if (entries.empty()) throw std::invalid_argument("holds no problem");
  return entries;
}

std::vector<Entry> entries_with_fusion(const Options& options) {
  if (!options.suite) return sweep(options);
  const std::string& path = *options.suite;
  if (path.empty()) return built_in_entries(options.megabytes);
  try {
    return parse_suite(read_file(path), options.megabytes);
  } catch (const std::invalid_argument& error) {
    throw std::invalid_argument(path + ": " + error.what());
  }
}

std::vector<Entry> entries(const Options& options) {
  std::vector<Entry> all = entries_with_fusion(options);
  for (const Entry& entry : all) {
    if (entry.fusion == Fusion::none) continue;
    throw std::invalid_argument(*options.suite + ": only rocfft-bench takes the word '" +
                                std::string(word_of(entry.fusion)) + "'");
  }
  return all;
}

}  // namespace stockade::bench
