// What the command-line tools have in common.
#pragma once

#include <rocfft/rocfft.h>

#include <CLI/CLI.hpp>
#include <array>
#include <iostream>
#include <stdexcept>
#include <string>

#include "clients/common/plan.hpp"

namespace stockade::clients {

inline void add_version_flag(CLI::App& app) {
  app.set_version_flag("--version", [] {
    std::array<char, 256> text{};
    check(rocfft_get_version_string(text.data(), text.size()), "rocfft_get_version_string");
    return "version " + std::string(text.data());
  });
}

// Returns what `body` does, which parses the arguments with `app`. The exit status is 2 for bad
// arguments or a bad list of problems, and 1 for any other failure.
template <class Body>
int run_tool(const char* name, const char* description, Body body) {
  CLI::App app(description, name);
  const auto fail = [&](const std::exception& error, int status) {
    std::cerr << name << ": " << error.what() << '\n';
    return status;
  };
  try {
    add_version_flag(app);
    return body(app);
  } catch (const CLI::Success& request) {
    return app.exit(request);
  } catch (const CLI::ParseError& error) {
    return fail(error, 2);
  } catch (const std::invalid_argument& error) {
    return fail(error, 2);
  } catch (const std::exception& error) {
    return fail(error, 1);
  }
}

}  // namespace stockade::clients
