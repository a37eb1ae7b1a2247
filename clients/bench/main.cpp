#include <iostream>

#include "clients/bench/bench.hpp"

int main(int argc, char** argv) {
  return stockade::bench::run({argv + 1, argv + argc}, std::cout, std::cerr);
}
