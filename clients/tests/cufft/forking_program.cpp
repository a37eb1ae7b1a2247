// Forks while another thread calls the stand-in that it is given. As in a real program, only the
// stand-in opens librocfft.
#include <dlfcn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

int main(int /*count*/, char** words) {
  alarm(30);  // sooner than a stalled fork gives up
  void* library = dlopen(words[1], RTLD_NOW);
  const auto create = reinterpret_cast<int (*)(int*)>(dlsym(library, "cufftCreate"));
  const auto set = reinterpret_cast<int (*)(int, int)>(dlsym(library, "cufftSetAutoAllocation"));
  int plan = 0;
  if (create(&plan) != 0) return 1;
  const std::jthread caller([&](const std::stop_token& stop) {
    while (!stop.stop_requested()) set(plan, 0);
  });
  for (int i = 0; i < 100; ++i) {
    const pid_t child = fork();
    if (child == 0) _exit(set(plan, 1));
    int status = 0;
    if (waitpid(child, &status, 0) != child || status != 0) return 1;
  }
}
