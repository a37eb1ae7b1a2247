// Allocating, checking and copying the arrays behind hipLibXtDesc.
#pragma once

#include <hipfft/hipfftXt.h>

#include <string>
#include <vector>

#include "hipfft/spread_plan.hpp"

namespace stockade::shim {

hipLibXtDesc* allocate_descriptor(const SpreadPlan& plan, hipfftXtSubFormat format);
void free_descriptor(hipLibXtDesc* descriptor);

// The format of a descriptor that is the caller's argument `name`.
hipfftXtSubFormat format_of(const hipLibXtDesc* descriptor, const std::string& name);

// The descriptor's pointers, once it is known to have room for the pieces on their devices.
void** pointers_of(const hipLibXtDesc& descriptor, const std::vector<Piece>& pieces,
                   const std::string& name);

// These return when the copy is complete.
void copy_to_devices(const SpreadPlan& plan, const hipLibXtDesc* target, std::byte* host);
void copy_to_host(const SpreadPlan& plan, std::byte* host, const hipLibXtDesc* source);
void copy_between_devices(const SpreadPlan& plan, const hipLibXtDesc* target,
                          const hipLibXtDesc* source);

}  // namespace stockade::shim
