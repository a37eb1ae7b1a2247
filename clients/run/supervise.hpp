// Running a command so that whoever started us cannot tell that we stand in between.
#pragma once

#include <string>

namespace stockade::clients {

// Throws the reason in errno.
[[noreturn]] void throw_system_error(const std::string& subject);

// Replaces this process. If that fails, says why and exits as a shell would, with 126 or 127.
[[noreturn]] void become(char* const* command);

// Runs it as a child, passes signals on, and returns its status as waitpid gives it.
int supervise(char* const* command);

// Exits with the code of such a status, or dies of its signal.
[[noreturn]] void end_as(int status);

}  // namespace stockade::clients
