// stockade-build-kernel ARCHITECTURE NUMBER FILE: compiles one built-in kernel during the build,
// and writes its record for embedded.cpp. "native" stands for the first GPU, and for none if none
// works.
#include <fstream>
#include <iostream>

#include "compile/built_in/built_in.hpp"

int main(int argc, char** argv) try {
  using namespace stockade;
  const std::vector<std::string> arguments(argv, argv + argc);
  std::string architecture = arguments.at(1);
  std::string record;
  int devices = 0;
  if (architecture != "native" || (hipGetDeviceCount(&devices) == hipSuccess && devices > 0)) {
    if (architecture == "native") architecture = platform::architecture(0);
    const std::vector<KernelName> names = built_in_kernels(platform::usual_limits(architecture));
    if (const size_t number = std::stoul(arguments.at(2)); number < names.size()) {
      const std::string code = platform::compile(kernel_source(names[number]), {architecture});
      record = architecture + ' ' + names[number].type + '\n' + std::to_string(code.size()) + '\n' +
               code;
    }
  }
  return std::ofstream(arguments.at(3), std::ios::binary) << record << std::flush ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << "stockade-build-kernel: " << error.what() << '\n';
  return 1;
}
