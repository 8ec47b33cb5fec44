#include "engine/protocol/gomocup/thinker.h"

#include "absl/time/time.h"
#include "rules/common/status.h"

namespace qiyuan::gomocup {

absl::Status Thinker::Configure(const std::map<std::string, std::string>& values) {
  for (const auto& [name, value] : values) {
    if (values_[name] == value) continue;
    // A value that the session refuses is reported once, and then left alone.
    values_[name] = value;
    QIYUAN_RETURN_IF_ERROR(session_.SetOption(name, value));
  }
  return absl::OkStatus();
}

void Thinker::Start(std::function<void()> answer, std::function<void()> afterwards) {
  Stop();
  errand_ = std::make_unique<Errand>();
  errand_->thread =
      std::thread([this, answer = std::move(answer), afterwards = std::move(afterwards)] {
        answer();
        errand_->time_to_answer = Elapsed();
        errand_->answered.Notify();
        if (afterwards) afterwards();
      });
}

bool Thinker::AwaitAnswer(Milliseconds patience) {
  return !errand_ || errand_->answered.WaitForNotificationWithTimeout(absl::FromChrono(patience));
}

std::optional<Milliseconds> Thinker::Stop() {
  if (!errand_) return std::nullopt;
  {
    const absl::MutexLock lock(&mutex_);
    errand_->stopped = true;
    session_.Stop();
  }
  errand_->thread.join();
  return std::exchange(errand_, nullptr)->time_to_answer;
}

absl::StatusOr<SearchReport> Thinker::Search(const Game& game, SearchRequest request,
                                             ProgressCallback on_progress) {
  absl::StatusOr<SearchReport> result;
  // Shared, since the search's thread may still be inside Notify when the wait ends.
  const auto done = std::make_shared<absl::Notification>();
  {
    const absl::MutexLock lock(&mutex_);
    if (errand_->stopped) {
      request.mode = SearchRequest::Mode::kMove;
      request.clock = {.per_move = Milliseconds(0)};
    }
    QIYUAN_RETURN_IF_ERROR(session_.AdoptGame(game.Clone()));
    session_.Start(game, request, std::move(on_progress), [&result, done](const auto& report) {
      result = report;
      done->Notify();
    });
  }
  done->WaitForNotification();
  return result;
}

Milliseconds Thinker::Elapsed() const {
  return std::chrono::ceil<Milliseconds>(std::chrono::steady_clock::now() - errand_->start);
}

}  // namespace qiyuan::gomocup
