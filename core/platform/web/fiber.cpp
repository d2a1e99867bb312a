#include "core/platform/web/fiber.h"

#include <emscripten.h>
#include <emscripten/fiber.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "core/platform/parallel.h"
#include "core/platform/thread_clock.h"

namespace iklab {
namespace {

constexpr size_t kStackBytes = size_t{4} << 20;
/// WebAssembly's own locals are not on that stack. While a fiber waits, they are kept in a buffer of this size.
constexpr size_t kLocalsBytes = size_t{256} << 10;

double now() { return emscripten_get_now() / 1000; }

}  // namespace

struct Fiber::State {
  struct alignas(16) Stack {
    char bytes[kStackBytes];  // NOLINT(modernize-avoid-c-arrays): it is left untouched, and so costs no memory
  };

  std::function<void()> work;
  std::unique_ptr<Stack> stack;
  std::vector<char> locals = std::vector<char>(kLocalsBytes);
  emscripten_fiber_t context{};
  State* caller = nullptr;
  double wakes_at = 0, turn_ends_at = INFINITY;
  double paused_seconds = 0;  ///< in all, during others' turns
  bool has_ended = false;
};

namespace {

std::vector<Fiber::State*> fibers;
Fiber::State page_state;
Fiber::State* running = &page_state;

void switch_to(Fiber::State& next) {
  Fiber::State& own = *std::exchange(running, &next);
  const double paused_at = now();
  emscripten_fiber_swap(&own.context, &next.context);
  own.paused_seconds += now() - paused_at;
}

void give_turn(Fiber::State& fiber, double ends_at) {
  if (running == &page_state)
    emscripten_fiber_init_from_current_context(&page_state.context, page_state.locals.data(), kLocalsBytes);
  fiber.caller = running;
  fiber.turn_ends_at = ends_at;
  switch_to(fiber);
}

/// It must never return.
void run_fiber(void* /*unused*/) {
  running->work();
  running->has_ended = true;
  running->wakes_at = INFINITY;
  switch_to(*running->caller);
}

}  // namespace

Fiber::Fiber(std::function<void()> work) : state_(std::make_unique<State>()) {
  state_->work = std::move(work);
  state_->stack = std::make_unique_for_overwrite<State::Stack>();
  emscripten_fiber_init(&state_->context, run_fiber, nullptr, state_->stack->bytes, kStackBytes, state_->locals.data(),
                        kLocalsBytes);
  fibers.push_back(state_.get());
}

Fiber::~Fiber() {
  std::erase(fibers, state_.get());
  while (!state_->has_ended) give_turn(*state_, INFINITY);
}

void Fiber::take_turns(double seconds) {
  const double start = now();
  std::vector<State*> awake = fibers;
  std::erase_if(awake, [&](const State* fiber) { return fiber->wakes_at > start; });
  for (State* fiber : awake) give_turn(*fiber, now() + seconds / static_cast<double>(awake.size()));
}

double Fiber::seconds_until_due() {
  double first = INFINITY;
  for (const State* fiber : fibers) first = std::min(first, fiber->wakes_at);
  return first - now();
}

void Fiber::sleep(double seconds) {
  if (running == &page_state) return take_turns(seconds);
  running->wakes_at = now() + seconds;
  switch_to(*running->caller);
}

void share_processor() {
  if (running != &page_state && now() >= running->turn_ends_at) switch_to(*running->caller);
}

double thread_cpu_seconds() { return now() - running->paused_seconds; }

}  // namespace iklab
