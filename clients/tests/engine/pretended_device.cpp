// The linker of hiprtc 6 takes its architecture from the current device. Under the name of HIP's
// runtime, this library tells it of a gfx90a.
#include <array>
#include <cstddef>

namespace {

// hipDeviceProp_t, as far as gcnArchName.
struct Properties {
  std::array<std::byte, 1160> earlier;
  std::array<char, 256> architecture;
};

}  // namespace

extern "C" int hipGetDevice(int* device) { return *device = 0; }

extern "C" int hipGetDevicePropertiesR0600(Properties* properties, int /*device*/) {
  properties->architecture = {"gfx90a"};
  return 0;
}
