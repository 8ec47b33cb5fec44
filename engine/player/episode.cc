#include "engine/player/episode.h"

#include <algorithm>
#include <cmath>

namespace qiyuan {

void Nudges::Add(const Choice& choice, int option, float slope) {
  for (const std::span<const Input> part : {choice.shared(), choice.own(option)}) {
    inputs.insert(inputs.end(), part.begin(), part.end());
  }
  list.push_back({inputs.size(), choice.bucket(), slope});
}

void Experience::Tally::operator+=(const Tally& more) {
  games += more.games;
  draws += more.draws;
  decisions += more.decisions;
  entropy += more.entropy;
  squared_error += more.squared_error;
}

void Experience::Clear() {
  for (Nudges* nudges : {&actor, &critic}) {
    nudges->inputs.clear();
    nudges->list.clear();
  }
  questions.clear();
  tally = {};
}

void Episode::AddOnlooker(const Choice& shown, const Judgement& outlook) {
  moments_.push_back(
      {outlook, false, experience_.critic.list.size(), experience_.actor.list.size()});
  experience_.critic.Add(shown, 0, 0);
}

void Episode::AddOutlook(const Choice& shown, const Judgement& outlook) {
  AddOnlooker(shown, outlook);
  moments_.back().is_decision = true;
}

// Unlikely rivals have small slopes, so only some of them are kept, and count for more. The chosen
// move's slope makes the sum zero, as it is in a softmax.
void Episode::AddDecision(const Choice& shown, std::span<const float> chances, int chosen,
                          Rng& rng) {
  constexpr float kAlwaysKept = 0.25F;
  constexpr float kNegligible = 1e-4F;
  float entropy = 0;
  for (const float chance : chances)
    entropy -= chance > kNegligible ? chance * std::log(chance) : 0;
  ++experience_.tally.decisions;
  experience_.tally.entropy += entropy;

  float weights = 0;
  float slopes = 0;
  for (int option = 0; option < shown.size(); ++option) {
    if (option == chosen || rng.Unit() * kAlwaysKept >= chances[option]) continue;
    const float weight = std::max(chances[option], kAlwaysKept);
    const auto slope =
        static_cast<float>(settings_.entropy * weight * (std::log(chances[option]) + entropy));
    experience_.actor.Add(shown, option, slope);
    per_advantage_.push_back(weight);
    weights += weight;
    slopes += slope;
  }
  if (weights == 0) return;
  experience_.actor.Add(shown, chosen, -slopes);
  per_advantage_.push_back(-weights);
}

void Episode::Finish(std::span<const Judgement> payoffs) {
  // Of a seat's next decision, times the stake there.
  struct Later {
    double value = 0;
    double advantage = 0;
    double surprise = 0;  // The same with the critic's λ.
  };
  std::array<Later, kMaxSeats> laters;
  for (const Judgement& payoff : payoffs) laters[payoff.seat].value = payoff.value * payoff.stake;
  std::size_t nudge = experience_.actor.list.size();
  for (; !moments_.empty(); moments_.pop_back()) {
    const Moment& moment = moments_.back();
    const auto [seat, outlook, stake] = moment.outlook;
    const auto [value, advantage, surprise] = laters[seat];
    const auto gain = [&, own = outlook * stake, next = value](double more) {
      return settings_.discount * (next + more) - own;
    };
    const Later now = {outlook * stake, gain(settings_.actor_lambda * advantage),
                       gain(settings_.critic_lambda * surprise)};
    const double error = now.surprise / stake;
    experience_.critic.list[moment.critic].slope = static_cast<float>(-error);
    if (!moment.is_decision) continue;
    laters[seat] = now;
    experience_.tally.squared_error += error * error;
    for (; nudge > moment.actor; per_advantage_.pop_back()) {
      experience_.actor.list[--nudge].slope +=
          per_advantage_.back() * static_cast<float>(now.advantage / stake);
    }
  }
  ++experience_.tally.games;
}

}  // namespace qiyuan
