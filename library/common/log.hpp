// The logs that ROCFFT_LAYER turns on. Any thread may use them, even from a static destructor.
#pragma once

#include <string_view>

namespace stockade::log {

enum class Layer { trace, bench, profile, plan, rtc };

// Takes no lock, so ask before building a message.
bool enabled(Layer layer) noexcept;

// Appends `text` and a newline in one piece, if the layer is enabled.
void write(Layer layer, std::string_view text) noexcept;

// Reads the environment again. Without this, the first use reads it.
void restart() noexcept;

}  // namespace stockade::log
