#include "clients/bench/options.hpp"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <ostream>

#include "clients/common/token.hpp"
#include "clients/common/tool.hpp"

namespace stockade::bench {
namespace {

using namespace clients;

constexpr size_t most_trials = 1'000'000;

// Left alone, CLI11 reads 010 as 8 and -1 as 2^64 - 1.
CLI::Validator whole_number(size_t least = 0, size_t most = SIZE_MAX) {
  const auto normalise = [=](std::string& text) -> std::string {
    try {
      const size_t value = parse_size(text);
      if (value < least) return "must be at least " + std::to_string(least);
      if (value > most) return "must be at most " + std::to_string(most);
      text = std::to_string(value);
      return {};
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
  };
  return {normalise, ""};
}

// The flags of one side that need work before they are part of a Layout.
struct SideFlags {
  rocfft_array_type type = rocfft_array_type_unset;
  std::vector<size_t> offsets;
};

class CommandLine {
 public:
  CommandLine() {
    options_.megabytes = STOCKADE_BENCH_MEGABYTES;
    add_version_flag(app_);
    add_problem_flags();
    add_side_flags("i", "input", problem().input, input_, options_.timing.input_elements);
    add_side_flags("o", "output", problem().output, output_, options_.timing.output_elements);
    add_run_flags();
    add_suite_flags();
    add_grid_flags();
  }

  std::optional<Options> parse(std::vector<std::string> arguments, std::ostream& out) {
    std::reverse(arguments.begin(), arguments.end());
    try {
      app_.parse(arguments);
    } catch (const CLI::Success& request) {
      app_.exit(request, out, out);
      return std::nullopt;
    }
    check_exclusions();
    finish();
    return options_;
  }

 private:
  static constexpr auto transform_group = "Transform";
  static constexpr auto layout_group = "Layout, in elements";

  Problem& problem() { return options_.problem; }
  [[nodiscard]] bool given(const std::string& flag) const { return app_.count(flag) > 0; }

  template <class Value>
  CLI::Option* number(const std::string& flags, Value& value, const std::string& help,
                      size_t least = 0, size_t most = SIZE_MAX) {
    return app_.add_option(flags, value, help)
        ->transform(whole_number(least, most))
        ->type_name("N");
  }

  void add_problem_flags() {
    app_.option_defaults()->group(transform_group);
    number("--length", problem().lengths, "1 to 3 lengths, slowest first: 64 32 or 64x32", 1)
        ->expected(1, 3)
        ->delimiter('x');
    number("-t,--transformType", problem().type,
           "0 complex forward (default), 1 complex inverse, 2 real forward, 3 real inverse", 0, 3);
    app_.add_flag_callback(
        "-o,--notInPlace", [this] { problem().placement = out_of_place; }, "Out of place");
    auto* const precision = app_.add_option("--precision", precision_, "Default: single")
                                ->check(CLI::IsMember({"single", "double", "half"}));
    app_.add_flag("--double")->description("Same as --precision double")->excludes(precision);
    number("-b,--batchSize", problem().batch, "Number of transforms (1)", 1);
  }

  void add_side_flags(const std::string& letter, const std::string& name, Layout& layout,
                      SideFlags& flags, std::vector<size_t>& elements) {
    app_.option_defaults()->group(layout_group);
    const std::string prefix = "--" + letter;
    number(prefix + "type", flags.type, "The " + name + "'s rocfft_array_type", 0, 5);
    number(prefix + "stride", layout.strides, "Its strides, slowest first")->expected(1, 3);
    number(prefix + "dist", layout.distance, "Its distance between transforms; 0 for the default");
    number(prefix + "offset", flags.offsets, "Its offset in each plane")->expected(1, 2);
    number(prefix + "size", elements, "The size of each of its planes", 1, size_t{1} << 56)
        ->expected(1, 2);
  }

  void add_run_flags() {
    app_.option_defaults()->group("Run");
    app_.add_option("--token", token_, "The whole problem, as printed after 'Token:'");
    app_.add_option("--scalefactor", scale_, "Multiplies the result");
    number("-N,--ntrial", options_.timing.trials, "Timed runs (1; in a suite or sweep, 9)", 1,
           most_trials);
    number("-g,--inputGen", generator_,
           "0 random on the device (default), 1 on the host; 2, 3 evenly spaced likewise", 0, 3);
    number("--device", options_.device, "Device number (0)", 0, INT_MAX);
    number("--verbose", options_.verbosity, "1 prints the plan, 2 the input, 3 the output", 0,
           INT_MAX);
    app_.add_flag("--verify", options_.verify, "Check the result; exit with 1 if it is wrong");
    app_.add_option("--auto_allocation", auto_allocation_, "on: the library finds its work memory")
        ->check(CLI::IsMember({"on", "off", "default"}));
    app_.add_flag(
        "--ignore_runtime_failures,!--no-ignore_runtime_failures,!--no_ignore_runtime_failures",
        options_.ignore_runtime_failures, "Exit with 0 if an allocation or copy fails (default)");
  }

  void add_suite_flags() {
    app_.option_defaults()->group("Many problems, beside another library");
    app_.add_option("--suite", suite_, "The problems in FILE, or else the built-in suite")
        ->expected(0, 1)
        ->type_name("[FILE]");
    number("--sweep", options_.sweep, "The lengths FIRST LAST [STEP]", 1)->expected(2, 3);
    number("--megabytes", options_.megabytes, "MiB of input where no batch is given", 1,
           most_megabytes)
        ->capture_default_str();
    app_.add_option("--peer", options_.timing.peer_library,
                    "Another librocfft to time beside, such as AMD's")
        ->check(CLI::ExistingFile);
    app_.add_option("--csv", options_.csv, "Write the results to this file")->type_name("FILE");
  }

  void add_grid_flags() {
    app_.option_defaults()->group("Several devices or bricks");
    number("--ngpus", grids_.devices, "Devices to deal the bricks to, from --device on (1)", 1, 64);
    number("--ingrid", grids_.input, "Input bricks along each axis, slowest first", 1)
        ->expected(1, 3);
    number("--outgrid", grids_.output, "Output bricks likewise", 1)->expected(1, 3);
  }

  // Not declared to CLI11, whose help would list every pair.
  void check_exclusions() const {
    const auto exclude = [this](const std::string& flag, const std::string& other) {
      if (given(flag) && given(other)) throw std::invalid_argument(flag + " excludes " + other);
    };
    for (const char* other : {"--token", "--sweep", "--scalefactor", "--verbose"}) {
      exclude("--suite", other);
    }
    for (const char* other : {"--token", "--length", "--verbose"}) exclude("--sweep", other);
    const auto exclude_bricks = [&](const std::string& other) {
      if (grids_.devices > 1) exclude("--ngpus", other);
      for (const char* flag : {"--ingrid", "--outgrid"}) exclude(flag, other);
    };
    for (const char* other : {"--token", "--suite", "--sweep"}) exclude_bricks(other);
    for (const CLI::Option* option : app_.get_options()) {
      const std::string flag = option->get_name();
      const bool layout = option->get_group() == layout_group;
      if (!layout && option->get_group() != transform_group) continue;
      exclude("--suite", flag);
      if (layout) exclude("--sweep", flag);
      if (layout) exclude_bricks(flag);
      if (flag != "--isize" && flag != "--osize") exclude("--token", flag);
    }
  }

  void finish() {
    if (given("--suite")) options_.suite = suite_;
    if (options_.sweep.size() == 2) options_.sweep.push_back(1);
    if (grids_.devices > 1 || given("--ingrid") || given("--outgrid")) options_.grids = grids_;
    options_.batch_given = given("--batchSize");
    const bool many = options_.suite || given("--sweep");
    if (many && !given("--ntrial")) options_.timing.trials = 9;
    options_.timing.pattern = generator_ < 2 ? Pattern::random : Pattern::ramp;
    options_.timing.generate_on_host = generator_ % 2 == 1;
    options_.timing.library_allocates = auto_allocation_ == "on";

    if (given("--token")) {
      problem() = from_token(token_);
    } else {
      finish_problem();
    }
    if (given("--scalefactor")) problem().scale = scale_;
    if (many) return;
    if (problem().lengths.empty()) {
      throw std::invalid_argument("give --length, --token, --suite or --sweep (see --help)");
    }
    if (given("--csv") || given("--megabytes")) {
      throw std::invalid_argument("--csv and --megabytes need --suite or --sweep");
    }
    validate(problem());
  }

  void finish_problem() {
    if (precision_ == "double" || given("--double")) problem().precision = f64;
    if (precision_ == "half") problem().precision = f16;
    for (auto* axes : {&problem().lengths, &problem().input.strides, &problem().output.strides}) {
      std::reverse(axes->begin(), axes->end());
    }
    std::copy(input_.offsets.begin(), input_.offsets.end(), problem().input.offsets.begin());
    std::copy(output_.offsets.begin(), output_.offsets.end(), problem().output.offsets.begin());
    set_array_types(problem(), input_.type, output_.type);
    if (problem().placement == in_place && !is_real(problem().type)) share_input_layout();
  }

  // In place, a complex output lies where the input does unless a flag says otherwise.
  void share_input_layout() {
    const Layout& input = problem().input;
    Layout& output = problem().output;
    if (!given("--otype")) output.planar = input.planar;
    if (!given("--ostride")) output.strides = input.strides;
    if (!given("--ostride") && !given("--odist")) output.distance = input.distance;
    if (!given("--ooffset")) output.offsets = input.offsets;
  }

  CLI::App app_{"Times and checks transforms of the rocfft library.", "rocfft-bench"};
  Options options_;
  Grids grids_;
  SideFlags input_;
  SideFlags output_;
  std::string precision_;
  std::string token_;
  std::string auto_allocation_;
  std::string suite_;
  double scale_ = 1;
  int generator_ = 0;
};

}  // namespace

std::optional<Options> parse_options(std::vector<std::string> arguments, std::ostream& out) {
  return CommandLine().parse(std::move(arguments), out);
}

bool is_excused(const std::exception& error, const Options& options) {
  const bool call_failed = dynamic_cast<const MemoryCallFailed*>(&error) != nullptr;
  return dynamic_cast<const OutOfDeviceMemory*>(&error) != nullptr ||
         (call_failed && options.ignore_runtime_failures);
}

}  // namespace stockade::bench
