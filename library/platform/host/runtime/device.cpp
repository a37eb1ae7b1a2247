// The CPU as one device or several.
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <climits>
#include <cstdlib>
#include <thread>

#include "common/environment.hpp"
#include "platform/host/runtime.hpp"
#include "platform/host/runtime/errors.hpp"
#include "platform/host/runtime/memory.hpp"

using namespace stockade::host;

namespace {

constexpr long most_devices = 64;

thread_local int current_device = 0;
constinit std::array<std::atomic<uint64_t>, most_devices> resets;

int device_count() {
  const char* text = stockade::environment::variable("STOCKADE_HOST_DEVICES").data();
  return static_cast<int>(std::clamp(std::strtol(text, nullptr, 10), 1L, most_devices));
}

void require_device(int device) {
  require(device >= 0 && device < device_count(), hipErrorInvalidDevice);
}

int attribute_of(const hipDeviceProp_t& device, hipDeviceAttribute_t attribute) {
  switch (attribute) {
    case hipDeviceAttributeMaxThreadsPerBlock: return device.maxThreadsPerBlock;
    case hipDeviceAttributeMaxGridDimX: return device.maxGridSize[0];
    case hipDeviceAttributeMaxGridDimY: return device.maxGridSize[1];
    case hipDeviceAttributeMaxGridDimZ: return device.maxGridSize[2];
    case hipDeviceAttributeMaxSharedMemoryPerBlock:
      return static_cast<int>(device.sharedMemPerBlock);
    case hipDeviceAttributeWarpSize: return device.warpSize;
    case hipDeviceAttributeMultiprocessorCount: return device.multiProcessorCount;
    case hipDeviceAttributeL2CacheSize: return static_cast<int>(sysconf(_SC_LEVEL2_CACHE_SIZE));
    case hipDeviceAttributeComputeCapabilityMajor: return device.major;
    case hipDeviceAttributeComputeCapabilityMinor: return device.minor;
    case hipDeviceAttributeIntegrated: return device.integrated;
  }
  throw Failure{hipErrorInvalidValue};
}

}  // namespace

int stockade::host::this_device() { return current_device; }

uint64_t stockade::host::context_number(int device) {
  return resets[device] * most_devices + device + 1;
}

hipError_t hipGetDeviceCount(int* count) {
  return to_error([&] {
    require(count != nullptr);
    *count = device_count();
  });
}

hipError_t hipGetDevice(int* device) {
  return to_error([&] {
    require(device != nullptr);
    *device = current_device;
  });
}

hipError_t hipSetDevice(int device) {
  return to_error([&] {
    require_device(device);
    current_device = device;
  });
}

// Streams and events hold nothing of a device's, and so stay valid.
hipError_t hipDeviceReset() {
  return to_error([] {
    check(hipDeviceSynchronize());
    ++resets[current_device];
    release_memory_of(current_device);
  });
}

// As on many machines, only copies get from one device to another.
hipError_t hipDeviceCanAccessPeer(int* possible, int device, int peer) {
  return to_error([&] {
    require(possible != nullptr);
    require_device(device);
    require_device(peer);
    *possible = 0;
  });
}

hipError_t hipDeviceEnablePeerAccess(int /*peer*/, unsigned /*flags*/) {
  return remember(hipErrorInvalidDevice);
}

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  return to_error([&] {
    require(properties != nullptr);
    require_device(device);
    // Launch limits are a GPU's, so that programs size their grids as they would there.
    *properties = {
        .name = "CPU",
        .gcnArchName = "host",
        .totalGlobalMem = 0,
        .sharedMemPerBlock = size_t{64} << 10,
        .warpSize = 32,
        .maxThreadsPerBlock = 1024,
        .maxThreadsDim = {1024, 1024, 1024},
        .maxGridSize = {INT_MAX, 65535, 65535},
        .multiProcessorCount = std::max(1, static_cast<int>(std::thread::hardware_concurrency())),
        .major = 0,
        .minor = 0,
        .integrated = 1};
    size_t free_bytes = 0;
    check(hipMemGetInfo(&free_bytes, &properties->totalGlobalMem));
  });
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  return to_error([&] {
    require(value != nullptr);
    hipDeviceProp_t properties;
    check(hipGetDeviceProperties(&properties, device));
    *value = attribute_of(properties, attribute);
  });
}
