#include "clients/bench/suite.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <ostream>
#include <sstream>

#include "clients/bench/callbacks.hpp"
#include "clients/bench/peer.hpp"
#include "clients/bench/suite_file.hpp"
#include "clients/common/token.hpp"
#include "clients/common/verify.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

// Median times in milliseconds; NaN where nothing was measured.
struct Result {
  Entry entry;
  double ours, copy, peer, first;

  [[nodiscard]] double copies() const { return ours / copy; }
  [[nodiscard]] double speedup() const { return peer / ours; }
};

// Empty for NaN.
std::string decimal(double value, int digits) {
  std::ostringstream text;
  if (!std::isnan(value)) text << std::fixed << std::setprecision(digits) << value;
  return text.str();
}

std::string shape(const Problem& problem) {
  std::string text;
  for (const size_t length : problem.lengths) {
    text.insert(0, std::to_string(length) + (text.empty() ? "" : "x"));
  }
  return text;
}

std::string type_name(const Entry& entry) {
  const Problem& problem = entry.problem;
  std::string name(problem.r2r ? r2r_words.at(*problem.r2r - stockade_axis_dct1)
                               : std::array{"c2c", "inverse", "r2c", "c2r"}.at(problem.type));
  if (entry.fusion != Fusion::none) name.append(" ").append(word_of(entry.fusion));
  return name;
}

std::string precision_name(const Problem& problem) {
  return std::string(precision_words.at(problem.precision));
}

// Each row is flushed, so that an interrupted run keeps what it has measured.
class CsvFile {
 public:
  CsvFile(std::string path, std::string peer) : path_(std::move(path)), peer_(std::move(peer)) {
    if (path_.empty()) return;
    file_.open(path_);
    file_ << "family,shape,type,precision,batch,bytes,copy_ms,stockade_ms,first_ms,peer,peer_ms,"
             "speedup,token";
    end_row();
  }

  void add(const Result& result) {
    if (path_.empty()) return;
    const Problem& problem = result.entry.problem;
    file_ << std::quoted(result.entry.family, '"', '"') << ',' << shape(problem) << ','
          << type_name(result.entry) << ',' << precision_name(problem) << ',' << problem.batch
          << ',' << bytes_moved(as_stored(problem, result.entry.fusion)) << ','
          << decimal(result.copy, 6) << ',' << decimal(result.ours, 6) << ','
          << decimal(result.first, 3) << ',' << peer_ << ',' << decimal(result.peer, 6) << ','
          << decimal(result.speedup(), 4) << ',';
    // A token cannot state a fusion.
    if (result.entry.fusion == Fusion::none) file_ << problem;
    end_row();
  }

 private:
  void end_row() {
    if (!(file_ << std::endl)) throw std::runtime_error(path_ + ": cannot be written");
  }

  std::string path_;
  std::string peer_;
  std::ofstream file_;
};

void print_cells(std::ostream& out, std::initializer_list<std::string> cells) {
  for (const std::string& cell : cells) out << ' ' << std::right << std::setw(10) << cell;
  out << std::endl;
}

// The start of a table row. It shows which problem is running until its results complete it.
void print_label(std::ostream& out, const std::string& progress, const std::string& family,
                 const std::string& problem) {
  out << std::left << std::setw(11) << progress << ' ' << std::setw(8) << family << ' '
      << std::setw(36) << problem << std::flush;
}

// A GPU takes microseconds to start one call and to report its end, which calls in a row share.
size_t calls_in_a_row(const Problem& problem) {
#ifdef STOCKADE_PLATFORM_HOST
  static_cast<void>(problem);
  return 1;
#else
  const size_t megabytes = input_side(problem).data_bytes() >> 20;
  return megabytes < 32 ? 50 : megabytes < 128 ? 8 : 1;
#endif
}

Result run_entry(const Entry& entry, const Options& options) {
  Timing timing = options.timing;
  timing.with_peer = true;
  timing.calls = calls_in_a_row(entry.problem);
  const Measurement measurement = measure(entry.problem, timing, {}, entry.fusion);
  if (options.verify && entry.fusion != Fusion::none && !verify_fused(entry.problem, entry.fusion))
    throw std::runtime_error("the result is wrong");
  if (options.verify && entry.fusion == Fusion::none &&
      !verify(entry.problem, pass_through_callbacks(entry.problem)).passed()) {
    throw std::runtime_error("the result is wrong: " + to_token(entry.problem));
  }
  const auto middle = [](const Times& times) { return times.empty() ? NAN : median(times); };
  return {entry, middle(measurement.ours), middle(measurement.copy), middle(measurement.peer),
          measurement.first_ms};
}

// NaN if no result has this figure.
double geometric_mean(const std::vector<Result>& results, double (Result::*figure)() const) {
  double logarithms = 0;
  double count = 0;
  for (const Result& result : results) {
    if (std::isnan((result.*figure)())) continue;
    logarithms += std::log((result.*figure)());
    ++count;
  }
  return std::exp(logarithms / count);
}

void print_mean(std::ostream& out, const std::string& family, const std::vector<Result>& results) {
  double worst = NAN;
  for (const Result& result : results) worst = std::fmin(worst, result.speedup());
  out << std::left << std::setw(16) << family;
  print_cells(out,
              {std::to_string(results.size()), decimal(geometric_mean(results, &Result::copies), 2),
               decimal(geometric_mean(results, &Result::speedup), 2), decimal(worst, 2)});
}

void print_means(std::ostream& out, const std::vector<Result>& results) {
  out << "\nGeometric means ";
  print_cells(out, {"problems", "copies", "speedup", "worst"});
  for (std::vector<Result> rest = results; !rest.empty();) {
    const std::string family = rest.front().entry.family;
    const auto end = std::stable_partition(rest.begin(), rest.end(), [&](const Result& result) {
      return result.entry.family == family;
    });
    print_mean(out, family, {rest.begin(), end});
    rest.erase(rest.begin(), end);
  }
  print_mean(out, "all", results);
}

}  // namespace

bool run_suite(const Options& options, std::ostream& out) {
  const std::vector<Entry> suite = entries_with_fusion(options);
  std::error_code either_is_missing;
  if (options.suite &&
      std::filesystem::equivalent(*options.suite, options.csv, either_is_missing)) {
    throw std::invalid_argument("--csv would overwrite the suite file");
  }
  const std::string peer(options.timing.peer_library.empty() ? peer_name() : "rocFFT");
  CsvFile csv(options.csv, peer);
  if (peer.empty()) {
    out << "No peer: this build found neither cuFFT (nvidia) nor FFTW (host) to time beside, and "
           "--peer names no librocfft.\n";
  }
  print_label(out, "", "family", "problem");
  print_cells(out, {"ms", "copies", (peer.empty() ? "peer" : peer) + " ms", "speedup"});

  bool all_right = true;
  std::vector<Result> results;
  for (size_t index = 0; index < suite.size(); ++index) {
    const Problem& problem = suite[index].problem;
    print_label(out, '[' + std::to_string(index + 1) + "/" + std::to_string(suite.size()) + "]",
                suite[index].family,
                type_name(suite[index]) + " " + precision_name(problem) + " " + shape(problem) +
                    " batch=" + std::to_string(problem.batch));
    try {
      results.push_back(run_entry(suite[index], options));
    } catch (const std::exception& error) {
      const bool skipped = is_excused(error, options);
      out << (skipped ? " SKIPPED: " : " FAILED: ") << error.what() << std::endl;
      all_right = all_right && skipped;
      continue;
    }
    const Result& result = results.back();
    print_cells(out, {decimal(result.ours, 4), decimal(result.copies(), 2), decimal(result.peer, 4),
                      decimal(result.speedup(), 2)});
    csv.add(result);
  }
  print_means(out, results);
  return all_right;
}

}  // namespace stockade::bench
