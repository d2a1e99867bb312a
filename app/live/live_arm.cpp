#include "app/live/live_arm.h"

#include <chrono>

#include "core/ik/serial/wording.h"
#include "core/scene/scene_motion.h"

namespace iklab {

Result<std::unique_ptr<LiveArm>> LiveArm::connect(const std::string& port, const Scene& scene, SerialPorts& ports,
                                                  Executor& jobs) {
  Result<ServoBank> bank = servo_bank_of(scene);
  if (!bank) return bank.error();
  Result<std::unique_ptr<SerialPort>> opened = ports.open(port);
  if (!opened) return opened.error();
  return std::make_unique<LiveArm>(std::move(*opened), std::move(*bank), jobs);
}

LiveArm::LiveArm(std::unique_ptr<SerialPort> port, ServoBank bank, Executor& jobs)
    : port_(std::move(port)),
      bank_(std::move(bank)),
      jobs_(jobs),
      pacer_(bank_.outputs),
      job_(jobs.start([this] { serve(); })) {}

LiveArm::~LiveArm() {
  quits_ = true;
  job_.reset();
  pacer_.stop();
  port_->write(pacer_.tick());
}

void LiveArm::serve() {
  LineCutter cutter;
  for (Pacer::State shown = Pacer::State::Waiting; !quits_; jobs_.sleep(Pacer::kTick)) {
    const std::optional<std::string> bytes = port_->read();
    const std::lock_guard lock(mutex_);
    if (!bytes) pacer_.lose("The port has gone. Is the cable out?");
    for (const std::string& line : cutter.add(bytes.value_or(""))) pacer_.hear(line);
    port_->write(pacer_.tick());
    if (std::exchange(shown, pacer_.state()) != pacer_.state()) jobs_.wake();
  }
}

Result<> LiveArm::recalibrate(const Scene& scene) {
  Result<ServoBank> bank = servo_bank_of(scene);
  if (!bank) return bank.error();
  const auto is_same = [](const ServoBank::Output& a, const ServoBank::Output& b) {
    return a.channel == b.channel && a.pulse_us == b.pulse_us;
  };
  if (!std::equal(bank->outputs.begin(), bank->outputs.end(), bank_.outputs.begin(), bank_.outputs.end(), is_same))
    return Error{"the servos are not those that were connected; export the listener, and connect again"};
  bank_ = std::move(*bank);
  return {};
}

Result<> LiveArm::follow(const Scene& scene, const Collider* collider, const JointVector& q, double closure) {
  const auto refuse = [&](std::string why) {
    hold();
    return Error{std::move(why)};
  };
  if (const Result<> fitted = recalibrate(scene); !fitted) return refuse(fitted.error().message);
  const Chain chain = scene.variables();
  if (const Violations broken = violations(chain, q); !broken.empty())
    return refuse(describe_violation(chain, worst_of(chain, broken), scene.units));
  if (collider != nullptr) {
    if (collider->collides(q)) return refuse(describe_contact(*collider, collider->closest(q), scene.units, false));
    if (last_.size() == q.size() && !collider->collides(last_) && collider->first_contact(last_, q))
      return refuse("the move to this configuration goes through an obstacle");
  }
  Result<std::vector<double>> pulses = bank_.pulses(q, closure);
  if (!pulses) return refuse(pulses.error().message);
  last_ = q;
  jog(std::move(*pulses));
  return {};
}

void LiveArm::jog(std::vector<double> pulses) {
  const std::lock_guard lock(mutex_);
  pacer_.aim(std::move(pulses));
}

void LiveArm::stop() {
  const std::lock_guard lock(mutex_);
  pacer_.stop();
  port_->write(pacer_.tick());
}

void LiveArm::resume() {
  const std::lock_guard lock(mutex_);
  pacer_.resume();
}

Pacer LiveArm::pacer() const {
  const std::lock_guard lock(mutex_);
  return pacer_;
}

}  // namespace iklab
