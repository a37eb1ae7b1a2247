#include "distribute/execute/field_plan.hpp"

#include <atomic>
#include <exception>
#include <stdexcept>
#include <thread>

#include "common/environment.hpp"
#include "common/threads.hpp"
#include "distribute/plan/split.hpp"
#include "platform/on_device.hpp"

namespace stockade::distribute {
namespace {

using platform::check;

// MPI has no portable way to ask, and guessing wrong would crash.
Network network() {
  return environment::variable("STOCKADE_MPI_GPU_AWARE") == "1" ? Network::reads_devices
                                                                : Network::needs_staging;
}

std::map<int, int64_t> work_of_devices(const Route& route, const Schedule& schedule, int process) {
  std::map<int, int64_t> bytes;
  for (const Site site : sites_of(route.problem)) {
    if (site.process != process) continue;
    const OnDevice on_device(site.device);  // fails if there is none
    bytes[site.device] = work_bytes(schedule, site.device, platform::device_limits());
  }
  return bytes;
}

// The whole problem, from the bricks of each process. Throws unless all describe one transform.
FieldProblem gather_problem(const Communicator& communicator, FieldProblem mine) {
  const auto transforms = gather_values<FieldTransform>(communicator, {mine});
  const auto other = std::ranges::adjacent_find(transforms, std::not_equal_to());
  if (other != transforms.end()) {
    throw std::invalid_argument("rank " + std::to_string(other - transforms.begin() + 1) +
                                " describes another transform than rank 0");
  }
  for (Field* field : {&mine.input_field, &mine.output_field}) {
    for (Brick& brick : *field) brick.site.process = communicator.process();
    *field = gather_values(communicator, *field);
  }
  return mine;
}

// Copies between devices work without this, but through the host.
void enable_peer_access(int device, int peer) {
  const char* what = "connecting two devices";
  int possible = 0;
  if (device != peer) check(hipDeviceCanAccessPeer(&possible, device, peer), what);
  if (possible == 0) return;
  const OnDevice on_device(device);
  if (hipDeviceEnablePeerAccess(peer, 0) != hipSuccess) static_cast<void>(hipGetLastError());
}

void copy(const Copy& copy, const Workspace& workspace, hipStream_t stream) {
  const std::byte* from = workspace.at(copy.from).data;
  std::byte* to = workspace.at(copy.to).data;
  const int from_device = copy.from.region.device;
  const int to_device = copy.to.region.device;
  check(from_device == to_device
            ? hipMemcpyAsync(to, from, copy.bytes, hipMemcpyDefault, stream)
            : hipMemcpyPeerAsync(to, to_device, from, from_device, copy.bytes, stream),
        "copying a chunk");
}

void wait_for_user(hipStream_t stream) {
  if (platform::capture_of(stream)) {
    throw std::runtime_error("a plan with fields cannot be captured in a graph");
  }
  check(hipStreamSynchronize(stream), "waiting for the stream");
}

}  // namespace

FieldPlan::FieldPlan(const FieldProblem& mine, std::unique_ptr<Communicator> communicator,
                     InlinedCallbacks callbacks)
    : communicator_(std::move(communicator)) {
  const FieldProblem problem = gather_problem(*communicator_, mine);
  together(*communicator_, [&] {
    const OutsideCapture outside_capture;
    route_ = find_route(problem);
    schedule_ = make_schedule(route_, communicator_->process(), network());
    workspace_.emplace(schedule_, work_of_devices(route_, schedule_, communicator_->process()));
    callbacks_.emplace(mine, std::move(callbacks));
    sharing_.emplace(mine);
    queues_.emplace(schedule_.tasks);
    for (const auto& device : workspace_->work_bytes()) {
      for (const auto& peer : workspace_->work_bytes())
        enable_peer_access(device.first, peer.first);
    }
    bind_kernels();
  });
}

void FieldPlan::bind_kernels() {
  plans_.resize(schedule_.problems.size());
  std::atomic<size_t> next = 0;
  const auto make_plans = [&] {
    const OutsideCapture outside_capture;
    for (size_t i = next++; i < plans_.size(); i = next++) {
      const OnDevice on_device(schedule_.problems[i].device);
      plans_[i] = std::make_unique<Plan>(schedule_.problems[i].problem);
    }
  };
  std::vector<std::future<void>> workers(
      std::min<size_t>(plans_.size(), std::max(1U, std::thread::hardware_concurrency())));
  for (std::future<void>& worker : workers) worker = std::async(in_parallel, make_plans);

  for (const Task& task : schedule_.tasks) {
    for (const Command& command : task.commands) {
      if (const auto* apply = std::get_if<Apply>(&command)) {
        const OnDevice on_device(task.queue.device);
        pointwise_kernels_.try_emplace({task.queue.device, apply->pointwise}, apply->pointwise,
                                       route_.problem);
      }
    }
  }
  for (std::future<void>& worker : workers) worker.get();
}

int64_t FieldPlan::work_bytes(int device) const {
  const auto entry = workspace_->work_bytes().find(device);
  return entry == workspace_->work_bytes().end() ? 0 : entry->second;
}

std::set<int> FieldPlan::used_buffers(Area area) const {
  const FieldProblem& problem = route_.problem;
  std::set<int> numbers;
  for (const Brick& brick : area == Area::input ? problem.input_field : problem.output_field) {
    if (brick.site.process == communicator_->process()) numbers.insert(brick.buffer);
  }
  return numbers;
}

std::string FieldPlan::summary() const {
  std::string text = to_string(route_);
  for (size_t i = 0; i < plans_.size(); ++i) {
    text += "on device " + std::to_string(schedule_.problems[i].device) + ": " +
            stockade::to_string(plans_[i]->tree());
    if (!text.ends_with('\n')) text += '\n';
  }
  return text;
}

void FieldPlan::wait_for_kernels() const {
  for (size_t i = 0; i < plans_.size(); ++i) {
    const OnDevice on_device(schedule_.problems[i].device);
    plans_[i]->wait_for_kernels();
  }
}

void FieldPlan::execute(const std::function<FieldExecution()>& arguments) {
  const std::lock_guard lock(executing_);
  const OutsideCapture outside_capture;
  std::list<DeviceMemory> input_copies;
  FieldExecution given;
  together(*communicator_, [&] {
    FieldExecution execution = given = arguments();
    if (queues_->are_lost()) throw std::runtime_error("a device was reset after the plan was made");
    wait_for_user(execution.stream);
    callbacks_->load(execution);
    input_copies = sharing_->separate(execution, workspace_->work_bytes());
    workspace_->bind(execution);
  });
  together(*communicator_, [&] {
    // After a failure, the other processes still wait for this one's messages.
    std::exception_ptr failure;
    for (size_t task = 0; task < schedule_.tasks.size(); ++task) {
      try {
        if (!failure) run(task);
      } catch (...) {
        failure = std::current_exception();
      }
      if (schedule_.tasks[task].queue.kind == Queue::Kind::network) exchange(schedule_.tasks[task]);
    }
    queues_->wait();
    if (failure) std::rethrow_exception(failure);
    callbacks_->store(given);
  });
}

// All of a task but its messages.
void FieldPlan::run(size_t task) {
  const Queue& queue = schedule_.tasks[task].queue;
  if (queue.kind == Queue::Kind::network) return queues_->begin(task);
  const OnDevice on_device(queue.device);
  queues_->begin(task);
  for (const Command& command : schedule_.tasks[task].commands) run(command, queue);
  queues_->end(task);
}

void FieldPlan::run(const Command& command, const Queue& queue) const {
  hipStream_t stream = queues_->stream(queue);
  if (const auto* compute = std::get_if<Compute>(&command)) {
    Execution execution;
    execution.input = workspace_->at(compute->from);
    execution.output = workspace_->at(compute->to);
    execution.work = workspace_->engine_work(queue.device);
    execution.stream = stream;
    plans_[compute->problem]->execute(execution);
  } else if (const auto* apply = std::get_if<Apply>(&command)) {
    pointwise_kernels_.at({queue.device, apply->pointwise})
        .launch(*apply, workspace_->at(apply->data).data, stream);
  } else {
    copy(std::get<Copy>(command), *workspace_, stream);
  }
}

void FieldPlan::exchange(const Task& task) const {
  std::vector<Transfer> transfers;
  transfers.reserve(task.commands.size());
  for (const Command& command : task.commands) {
    const auto& [way, partner, data, bytes] = std::get<Message>(command);
    transfers.push_back({way, partner, {workspace_->at(data).data, static_cast<size_t>(bytes)}});
  }
  communicator_->exchange(transfers);
}

std::map<int, int64_t> estimate_work_bytes(const FieldProblem& mine,
                                           const Communicator& communicator) {
  const FieldProblem problem = gather_problem(communicator, mine);
  std::map<int, int64_t> bytes;
  together(communicator, [&] {
    const Route route = find_route(problem);
    const int process = communicator.process();
    bytes = work_of_devices(route, make_schedule(route, process, network()), process);
  });
  return bytes;
}

}  // namespace stockade::distribute
